"""The `primero` command. It has no Python API: see the package `primero`."""
