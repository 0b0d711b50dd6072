"""Word files and rich text."""
