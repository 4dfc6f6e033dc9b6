"""The corpus jobs, and what is written about and checked in a release."""
