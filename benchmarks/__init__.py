"""Measures speed and memory. `make bench` and `make bench-scale` run these."""
