"""Write a bid: a grant application, a response to a tender, or the document that the notes ask for."""
