"""From the names that a user types to tensors."""
