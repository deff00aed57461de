"""What is behind `tf1compat train`: data readers, three models, a Session loop and its output."""
