"""Turn a draft into the files that are sent."""
