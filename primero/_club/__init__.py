"""The club: every operation on a log, once, for any store and any front end."""
