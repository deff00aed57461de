"""What TensorFlow had before 1.15."""
