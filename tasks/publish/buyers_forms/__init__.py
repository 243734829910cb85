"""Put the answers into copies of a buyer's own spreadsheets and Word forms, and change nothing else in them."""
