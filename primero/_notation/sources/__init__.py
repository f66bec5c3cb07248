"""A module for each kind of source. Each gives the reader clean lines that keep their places."""
