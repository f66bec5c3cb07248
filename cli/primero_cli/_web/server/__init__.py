"""`primero serve`: carries the routes over HTTP, and adds SQL and the watchers."""
