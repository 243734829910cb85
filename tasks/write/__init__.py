"""Write the CV and the letter."""
