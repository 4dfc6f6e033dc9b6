"""`verify`, and the promises of the release format that it checks, one module for each family."""

from noiviet.pipelines.verifying.verify import DamagedReleaseError

__all__ = ["DamagedReleaseError"]
