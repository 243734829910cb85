"""Vouched: applications in which every fact points at the applicant's own words."""
