"""Local worker processes, for every command that uses several cores."""
