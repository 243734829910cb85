"""Work out what a brief asks for."""
