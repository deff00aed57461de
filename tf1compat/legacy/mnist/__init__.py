"""The MNIST loader of the tutorials."""
