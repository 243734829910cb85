"""What code finds in a tender, a call or a contract, with no model."""
