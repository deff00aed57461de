"""The public API of TensorFlow 1.15, outside contrib, Estimator and Keras."""
