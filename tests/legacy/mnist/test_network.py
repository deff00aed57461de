"""TensorFlow 1.15.5's wheel lacks this module, so it is checked against the formulas."""

import math

import pytest


def test_the_tutorial_network_trains(project):
    outcome = project.run("""
        import json, tensorflow as tf
        from tensorflow.examples.tutorials.mnist import mnist
        labels = tf.constant([3, 3, 7])
        logits = mnist.inference(tf.zeros([3, mnist.IMAGE_PIXELS]), 4, 5)
        loss = mnist.loss(logits, labels)
        train = mnist.training(loss, 1.0)
        sess = tf.Session()
        sess.run(tf.global_variables_initializer())
        first_loss = sess.run(loss)
        sess.run(train)
        scores, correct = sess.run([logits[0], mnist.evaluation(logits, labels)])
        shapes = {each.op.name: each.shape.as_list() for each in tf.global_variables()}
        print("RESULT", json.dumps([float(first_loss), scores.tolist(), int(correct), shapes]))
    """)
    first_loss, scores, correct, shapes = outcome.result
    # Blank images reach only the last biases, which move by each class's share less its probability.
    assert first_loss == pytest.approx(math.log(10))
    assert scores == pytest.approx([{3: 2 / 3, 7: 1 / 3}.get(digit, 0) - 0.1 for digit in range(10)], abs=1e-6)
    assert correct == 2
    assert shapes == {
        "hidden1/weights": [784, 4],
        "hidden1/biases": [4],
        "hidden2/weights": [4, 5],
        "hidden2/biases": [5],
        "softmax_linear/weights": [5, 10],
        "softmax_linear/biases": [10],
        "global_step": [],
    }
