"""Lets through only text that the words heard account for."""
