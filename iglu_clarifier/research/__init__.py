"""Training, evaluation and the data that they use. A robot imports none of it."""
