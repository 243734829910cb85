"""Write the documents: the writer, the reviewer, and the loop that revises."""
