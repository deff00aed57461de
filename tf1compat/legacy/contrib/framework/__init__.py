"""The parts of `contrib.framework` that tf-slim lacks."""
