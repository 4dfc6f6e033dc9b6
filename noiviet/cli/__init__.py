"""Argument parsing and display. Each command is a thin call of a Python function."""
