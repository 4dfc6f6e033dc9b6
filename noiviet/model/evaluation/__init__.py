"""Running a system over a release, and scoring it."""
