"""What keeps the count of 1.15's ops right in `tf.contrib`, or admits that it is lost. See docs/seeds.md."""
