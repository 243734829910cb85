"""Find instructions that someone has planted in a document for a model to follow."""
