"""Keyword lists that researchers train, read and export."""
