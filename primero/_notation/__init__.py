"""The notation: a tolerant streaming reader, and a writer of the clean form."""
