"""What translated code calls."""
