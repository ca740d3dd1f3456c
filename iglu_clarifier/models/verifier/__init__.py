"""A small encoder reads words and program together, and says which words are unexplained."""
