"""List the files of the folder that count as input."""
