"""Step rewards for the method decisions of bioinformatics analyses."""
