"""The sentences and plain tables that the terminal and the pages share."""
