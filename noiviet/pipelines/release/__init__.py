"""Publishing a release, with its dataset card and its report."""
