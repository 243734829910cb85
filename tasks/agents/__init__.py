"""What all agents share: prompts, models and the one function that sends a request."""
