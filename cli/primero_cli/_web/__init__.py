"""The app in a browser: one table of routes, which the server and the phone both carry."""
