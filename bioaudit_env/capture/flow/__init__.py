"""An abstract interpreter: it follows values through code without running any of it."""
