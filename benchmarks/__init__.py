"""Speed and memory, measured outside CI with `make benchmark`."""
