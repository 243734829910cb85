"""PDF: from glyphs to words, cells, columns and lines."""
