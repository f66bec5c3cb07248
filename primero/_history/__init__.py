"""The one part of the game that touches the log. Importing its modules imports duckdb."""
