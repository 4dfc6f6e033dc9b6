"""`noisy` and its parts: the speech job, a set's rows, and adding them to a release."""
