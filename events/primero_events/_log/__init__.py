"""The append-only log in DuckDB. Only `chain` and `backup` work without it."""
