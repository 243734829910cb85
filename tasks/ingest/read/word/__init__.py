"""DOCX: what Word would show."""
