"""One style for the corpus, the rules and the model: what can be chosen, and the formatting that follows."""

from noiviet.normalizers.style.choices import DEFAULT, Style
from noiviet.normalizers.style.formats import styled

__all__ = ["DEFAULT", "Style", "styled"]
