"""Fetch postings from the web, within limits."""
