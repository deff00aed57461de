"""What legacy code sees: TensorFlow 1.15's modules, assembled from today's TensorFlow and tf-keras."""
