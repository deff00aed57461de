"""The `Layer` and `Model` classes of standalone Keras, and how they train."""
