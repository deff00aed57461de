"""The random numbers that a seeded script drew on TensorFlow 1.15. docs/seeds.md explains the method."""
