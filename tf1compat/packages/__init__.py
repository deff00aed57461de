"""An old project's requirements: reading them, choosing releases that work here, and installing those."""
