"""Long recordings whose two sides are cut differently, as lines that can be scored one against one.

The words decide where a hypothesis is cut, and times only break ties, so clocks need not agree.
"""
