"""Documents and reports as text. Nothing here reads or writes a user's files."""
