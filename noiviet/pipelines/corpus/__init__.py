"""The stages of `build`, as plain functions: scan, plan buckets, verbalize, select, write."""
