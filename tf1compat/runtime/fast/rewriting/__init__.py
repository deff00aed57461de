"""Changes the runtime's own copy of a graph, after TensorFlow has optimized it. The script's graph stays as it is."""
