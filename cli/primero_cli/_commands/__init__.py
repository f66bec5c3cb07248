"""One function for each command. Each imports duckdb, rich and the like only if it needs them."""
