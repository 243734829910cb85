"""Remove one person from the results."""
