"""Runs a script on TensorFlow 1.15.5 and under tf1compat, and compares the two. `verification.verify` is the way in."""
