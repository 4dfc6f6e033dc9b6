"""Results as people read them: the tables and remarks that the terminal and the page share, and the page."""
