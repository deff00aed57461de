"""Loads the function of a saved Lambda layer, which is the bytecode of whichever Python saved it."""
