"""Finds near-duplicates: rows that have at least 80% of another row's words in the same order.

Millions of rows are held against the few that are wanted. A row meets only the wanted rows with which it
shares an *anchor*, a rare word or pair of words. Signatures rule out nearly all of those, and the rest are
aligned. So a near-duplicate can be missed, but none is made up.
"""
