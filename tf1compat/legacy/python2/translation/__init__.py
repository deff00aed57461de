"""Rewrites the tree of a Python 2 file so that it means today what it meant."""
