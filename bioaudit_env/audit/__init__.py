"""From decisions to levels."""
