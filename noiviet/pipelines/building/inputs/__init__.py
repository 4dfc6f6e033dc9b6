"""Users' files in, batches of lines out."""
