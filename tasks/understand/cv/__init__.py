"""Work out which lines of a CV form which section and entry."""
