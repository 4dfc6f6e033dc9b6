"""Rows made from templates: `parsing` reads one, `filling` draws its slots, and `saying` makes the pair."""
