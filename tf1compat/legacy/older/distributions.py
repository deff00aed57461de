"""The distributions of before 1.1, whose parameters had the names of their symbols."""

import importlib
import operator
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.older.names import DISTRIBUTION_KEYWORDS
from tf1compat.legacy.signatures import OldSignature

_RENAMED = {
    "MultivariateNormalCholesky": "MultivariateNormalTriL",
    "MultivariateNormalFull": "MultivariateNormalFullCovariance",
}
_METHODS = {"log_pdf": "log_prob", "log_pmf": "log_prob", "pdf": "prob", "pmf": "prob", "std": "stddev"}


def _with_old_names(name: str, keywords: dict[str, str]) -> type:
    ours = importlib.import_module("tf1compat.legacy.contrib.distributions.multivariate_normal")
    todays: Any = getattr(tf.distributions, name, None) or getattr(ours, _RENAMED.get(name, name))
    # Each parameter could also be read back.
    members = {old: property(operator.attrgetter(new)) for old, new in (keywords | _METHODS).items()}
    initialize = OldSignature(renamed=keywords).restore(todays.__init__)
    return type(todays)(name, (todays,), {**members, "__init__": initialize, "__module__": __name__})


globals().update({name: _with_old_names(name, keywords) for name, keywords in DISTRIBUTION_KEYWORDS.items()})
