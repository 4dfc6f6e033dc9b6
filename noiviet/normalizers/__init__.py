"""Text in, text out: cleaning, the Vietnamese grammars and lexicons, and words to digits."""
