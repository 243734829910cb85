"""Read an application's files as the user has left them, and check what they changed."""
