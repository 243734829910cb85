"""Turn files into lines."""
