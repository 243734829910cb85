"""Turn the user's folder into lines of text: discover, fetch, read and scan."""
