"""HTML: what a browser would show, and the posting in it."""
