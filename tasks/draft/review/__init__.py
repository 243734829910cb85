"""Read a draft as its recipient would."""
