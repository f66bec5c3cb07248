"""Primero on a phone alone: the same session and screens as `serve`, run by Pyodide."""
