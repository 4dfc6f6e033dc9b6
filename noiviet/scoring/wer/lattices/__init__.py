"""What transcripts can mean, however they write their numbers: one engine, and a data file a language.

A stretch of text with numbers becomes a `Lattice`, whose paths are all its readings. The usual
path is its normalized form.
"""
