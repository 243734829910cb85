"""Vetoes: what code can prove false, such as a figure or a name that the sources lack."""
