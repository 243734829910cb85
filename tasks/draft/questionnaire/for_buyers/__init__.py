"""A buyer's questionnaire in the loop that answers application forms: its agents' instructions, and what differs."""
