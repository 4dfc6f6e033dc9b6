"""Training: batches from a release, the loop, and the folder of a run."""
