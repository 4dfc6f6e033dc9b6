"""`build` and its stages, as plain functions: scan, plan buckets, verbalize, select, write shards."""
