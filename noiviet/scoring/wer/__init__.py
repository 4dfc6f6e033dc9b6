"""Word error rates that are fair about numbers, in six languages."""
