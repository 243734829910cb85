"""Work out what each file of the folder is, and which applicants go with which briefs."""
