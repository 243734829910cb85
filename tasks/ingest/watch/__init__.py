"""Watch job boards, careers pages and feeds: take what is new, and close what has gone."""
