"""From levels to numbers."""
