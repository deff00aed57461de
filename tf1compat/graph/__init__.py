"""What a run computes and trains, and the one hook on `Session`."""
