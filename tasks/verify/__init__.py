"""Decide which claims may ship."""
