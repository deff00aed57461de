"""Tells which graphs are the same model. An Estimator builds a new one for every `train` and `evaluate`."""

import sys
import traceback


def running_model() -> str | None:
    """The model folder of the Estimator on whose behalf the present code runs, if any."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        if frame.f_globals.get("__name__", "").startswith("tensorflow_estimator."):
            model_dir = getattr(frame.f_locals.get("self"), "model_dir", None)
            if model_dir is not None:
                return str(model_dir)
    return None
