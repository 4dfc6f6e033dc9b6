"""Lines to clean sentences: splitting, cleaning, punctuation and personal data."""
