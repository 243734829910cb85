"""The further checks of a bid: a grant application, a response to a tender, or another such document."""
