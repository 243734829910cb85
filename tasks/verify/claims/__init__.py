"""A claim, and the lines that it is checked against."""
