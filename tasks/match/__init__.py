"""Compare applicants with briefs: identity, evidence, scores and the shortlist."""
