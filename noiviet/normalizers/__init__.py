"""Text in, text out: cleaning, speaking and writing, and the facts about Vietnamese that they share."""
