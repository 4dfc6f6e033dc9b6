"""The pair, its Arrow schemas and the manifest; reading a release. Needs pyarrow alone."""
