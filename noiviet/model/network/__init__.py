"""The T5 network, its masks and caches, and greedy decoding."""
