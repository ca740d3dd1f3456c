"""Changes one part of a step, for an offered choice or for "again"."""
