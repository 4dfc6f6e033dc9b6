"""Finding the mistakes in a line's numbers, and in a user's terms."""
