"""What it takes to use several releases as one, for `merge` and for `train`."""

from noiviet.combining.held_out import HeldOut
from noiviet.combining.styles import common_style

__all__ = ["HeldOut", "common_style"]
