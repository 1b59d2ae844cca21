"""Python, R and the documents that hold them, lowered to one small tree."""
