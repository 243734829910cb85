"""Words, numbers, dates and names, as every stage compares them."""
