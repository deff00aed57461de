"""A session with the fast path that changes no global state, so that it can be compared with the stock one."""

import tensorflow.compat.v1 as tf

from tf1compat.runtime.fast import calls, plans, scheduling

RUNS_TO_SETTLE = scheduling.WARM_UP + scheduling.TRIAL


class FastSession(tf.Session):
    """Counts the runs that it leaves to TensorFlow's own `_run`, and those that it executes inline."""

    left_to_stock = 0
    inline = 0

    def _stock_run(self, *arguments):
        self.left_to_stock += 1
        return super()._run(*arguments)

    _run = plans.reusing_plans(_stock_run)
    _do_run = calls.reusing_calls(tf.Session._do_run)

    def _do_call(self, function, *arguments):
        def counted(threads):
            self.inline += threads.is_inline
            return arguments[1](threads)

        is_scheduled = isinstance(getattr(function, "__self__", None), scheduling.Schedule)
        return super()._do_call(function, *((self, counted, arguments[2]) if is_scheduled else arguments))
