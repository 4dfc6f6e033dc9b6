"""The default system, whose network chooses among candidate writings and never spells."""
