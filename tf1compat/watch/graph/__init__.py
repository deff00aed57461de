"""What a run computes, and what can be added to it without changing it."""
