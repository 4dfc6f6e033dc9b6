"""Where files live, and how users' files are read."""
