"""The public functions and `History`, which check what a program gives them."""
