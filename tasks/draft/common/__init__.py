"""What writing for a job and writing a bid have in common."""
