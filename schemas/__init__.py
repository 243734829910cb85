"""The data that the stages pass to each other. Nothing here imports another part of Vouched."""
