"""Compare postings with what an applicant is looking for. No model sees any of it."""
