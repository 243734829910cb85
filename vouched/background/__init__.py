"""A run in a child process, for the servers, which must go on answering while it lasts."""
