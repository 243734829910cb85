"""Recognise the people and postings of earlier runs, whatever their files are called now."""
