"""Facts that every direction shares: characters, syllables, numerals, notation and the lexicons."""
