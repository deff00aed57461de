"""The layers of standalone Keras."""
