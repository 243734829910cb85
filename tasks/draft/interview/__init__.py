"""Write the sheet that prepares an applicant for an interview."""
