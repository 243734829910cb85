"""What requests cost: prices, estimates, and the budget that admits applications."""
