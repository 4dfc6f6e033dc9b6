"""What `--normalize full` and users' lists forgive: words that are dropped, and spellings that agree."""
