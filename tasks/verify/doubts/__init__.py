"""Rules that go by wording, such as who did the work and how widely."""
