"""The modules that hold the stock optimizers. They are native code, but their locals can be watched too."""

import os
import re

_TF_TRAIN = (
    "adadelta adagrad adagrad_da adam ftrl gradient_descent momentum proximal_adagrad proximal_gradient_descent rmsprop"
)
_MODULES = re.compile(
    rf"tensorflow\.python\.training\.({_TF_TRAIN.replace(' ', '|')})"
    r"|tf_keras\.src\.optimizers\.(optimizer_v1|legacy\.\w+)"
    r"|keras\.optimizers"
    r"|tf1compat\.legacy\.(keras\.standalone\.update_rules|contrib\.opt\.\w+)"
)
_FILES = re.compile(rf".*\.({_MODULES.pattern})\.py")


def is_module(name: str) -> bool:
    return bool(_MODULES.fullmatch(name))


def is_file(path: str) -> bool:
    return bool(_FILES.fullmatch(path.replace(os.sep, ".")))
