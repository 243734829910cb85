"""Find the applicants and briefs in a folder, and pair them."""
