"""The append-only log in DuckDB. Importing this imports duckdb."""
