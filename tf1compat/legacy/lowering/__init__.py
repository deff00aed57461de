"""Builds an op that has no kernel here out of ops that have one: in a script's graph, and in a saved one."""
