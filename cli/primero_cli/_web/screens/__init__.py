"""What a browser is shown, and what its taps do. Nothing here knows of HTTP or of a database."""
