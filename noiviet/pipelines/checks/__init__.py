"""The promises of the release format, one module for each family. `verifying` runs them."""
