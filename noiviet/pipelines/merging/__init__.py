"""`merge`: `sifting` chooses the rows that stay, `weaving` writes them, and `describing` lists them."""
