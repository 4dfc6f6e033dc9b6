"""`write` for files: their words are written, and their ids, times and markup stay."""
