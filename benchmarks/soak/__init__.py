"""The real nodes under a long load, noise and kills, with `make soak`."""
