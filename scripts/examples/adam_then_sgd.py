"""A Keras optimizer as people wrote them for TensorFlow 1: everything happens in `get_updates`.

It takes Adam steps while estimating, for each weight tensor, the SGD rate that would move as far
along the gradient. When that estimate has settled, the tensor goes over to SGD at that rate
(after Keskar and Socher, 2017). `lg_err` measures how far from settled it is.
"""

from tensorflow.python.keras import backend as K
from tensorflow.python.keras.optimizers import Optimizer

BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-7


class AdamThenSGD(Optimizer):
    def __init__(self, lr=0.01, tolerance=1e-2, **kwargs):
        super(AdamThenSGD, self).__init__(**kwargs)
        self.lr = K.variable(lr, name="lr")
        self.iterations = K.variable(0, dtype="int64", name="iterations")
        self.tolerance = tolerance

    def get_updates(self, loss, params):
        step = K.update_add(self.iterations, 1)
        t = K.cast(step, K.floatx())
        self.weights, self.updates = [self.iterations], [step]
        for weight, gradient in zip(params, self.get_gradients(loss, params)):
            self.updates += self._updates_of(weight, gradient, t)
        return self.updates

    def _updates_of(self, weight, gradient, t):
        mean, square = K.zeros(K.int_shape(weight)), K.zeros(K.int_shape(weight))
        average_rate, sgd_rate = K.zeros(()), K.zeros(())
        self.weights += [mean, square, average_rate, sgd_rate]

        new_mean = K.update(mean, BETA_1 * mean + (1 - BETA_1) * gradient)
        new_square = K.update(square, BETA_2 * square + (1 - BETA_2) * K.square(gradient))
        correction = 1 - K.pow(BETA_2, t)
        adam_step = self.lr * new_mean / (1 - K.pow(BETA_1, t)) / (K.sqrt(new_square / correction) + EPSILON)

        rate = K.sum(K.square(adam_step)) / (K.sum(adam_step * gradient) + EPSILON)
        estimate = K.update(average_rate, BETA_2 * average_rate + (1 - BETA_2) * rate) / correction
        lg_err = K.abs(estimate - rate)  # a graph tensor: printing it here shows no number

        settles = K.cast((t > 10) & (lg_err < self.tolerance) & (estimate > 0) & K.equal(sgd_rate, 0), K.floatx())
        new_sgd_rate = K.update_add(sgd_rate, settles * estimate)
        return [K.update_sub(weight, K.switch(new_sgd_rate > 0, new_sgd_rate * new_mean, adam_step))]

    def get_config(self):
        config = super(AdamThenSGD, self).get_config()
        config.update(lr=float(K.get_value(self.lr)), tolerance=self.tolerance)
        return config
