"""Four specialists read a tender, a call or a contract, and a coordinator turns their findings into one page."""
