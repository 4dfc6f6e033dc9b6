"""Write: how each system turns tagged words into text."""
