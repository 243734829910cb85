"""Write the CV and the letter, or a bid."""
