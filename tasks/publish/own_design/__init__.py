"""Tailor a CV inside the applicant's own Word file, so that it keeps its design."""
