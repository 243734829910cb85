"""The way to the models. Every call passes `Gateway` in gateway.py, and is paid for in dispatch.py."""

import os

os.environ.setdefault("PYDANTIC_AI_NO_BANNER", "1")
