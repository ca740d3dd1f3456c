"""Makes a right pair of words and program wrong, and notes where."""
