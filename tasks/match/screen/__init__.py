"""Match and score every pair, and choose the shortlist."""
