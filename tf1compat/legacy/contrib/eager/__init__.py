"""What `tf.contrib.eager` had of its own."""
