"""Studies into words, and words into answers, for the text environment and for trainers."""
