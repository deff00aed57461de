"""Resource variables, which Keras makes, are instances of tf.Variable."""
import json
import tensorflow as tf
resource = tf.Variable(1.0, use_resource=True)
things = [tf.Variable(1.0), resource, resource.assign(2.0), tf.keras.backend.zeros(2), tf.zeros(2)]
print("RESULT", json.dumps([[isinstance(thing, tf.Variable), isinstance(thing, tf.Tensor)] for thing in things]))
