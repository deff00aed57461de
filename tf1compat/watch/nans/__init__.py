"""`--find_nan`: `finder.py` checks each step, `replay.py` repeats the bad one, and `cause.py` traces it back."""
