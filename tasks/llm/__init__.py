"""What all agents share: prompts, models and the one function that sends a request."""

import os

os.environ.setdefault("PYDANTIC_AI_NO_BANNER", "1")
