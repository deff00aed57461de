"""The distributions and bijectors that TensorFlow Probability took over. Its release 0.7 still has them as they were.

They are made to work with those of `tf.distributions`, on which contrib's were built.
"""

import functools
import importlib
from collections.abc import Callable
from importlib import metadata
from types import ModuleType, SimpleNamespace
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat import origins
from tf1compat.errors import NotRestoredImportError
from tf1compat.legacy.contrib.seeds import unmeasured
from tf1compat.legacy.differences.contrib import COMPOUND_DRAWS
from tf1compat.legacy.signatures import OldSignature
from tf1compat.patching import add_subclass, patch

_ROOT = "tensorflow_probability.python"
_REASON = "the distributions of tf.contrib and of tf.distributions were one family"
_COMPOUND = """Autoregressive Mixture MixtureSameFamily NegativeBinomial PoissonLogNormalQuadratureCompound
    VectorDiffeomixture Wishart"""


def _import_as_legacy() -> ModuleType:
    release = metadata.version("tensorflow-probability")
    if not release.startswith(("0.7.", "0.8.")) or origins.is_native("tensorflow_probability"):
        raise NotRestoredImportError(
            "This part of tf.contrib.distributions needs tensorflow-probability 0.7 or 0.8, as legacy code, and "
            f"{release} is installed. Run: tf1compat install tensorflow-probability==0.7.0"
        )
    return importlib.import_module("tensorflow_probability")


probability = _import_as_legacy()
_theirs, _core = probability.distributions, tf.distributions
bijectors = probability.bijectors
stats = probability.stats


def __getattr__(name: str) -> Any:
    return getattr(_theirs, name)


def _join_the_families() -> None:
    add_subclass("tensorflow.python.ops.distributions.distribution:Distribution", _REASON, _theirs.Distribution)
    either = SimpleNamespace(Categorical=(_theirs.Categorical, _core.Categorical), Distribution=_core.Distribution)
    for module in ("categorical", "distribution"):
        patch(f"{_ROOT}.distributions.mixture:{module}", _REASON, lambda _: either)
    normals = SimpleNamespace(Normal=_AnyNormal)
    patch(f"{_ROOT}.distributions.normal_conjugate_posteriors:normal", _REASON, lambda _: normals)
    for asked, answering in ((_core, _theirs), (_theirs, _core)):
        asked.RegisterKL(answering.Distribution, answering.Distribution)(answering.kl_divergence)
    for module in (f"{_ROOT}.internal.reparameterization", "tensorflow.python.ops.distributions.distribution"):
        patch(f"{module}:ReparameterizationType.__eq__", _REASON, lambda _: _is_same_kind)


class _AnyNormal(_theirs.Normal):  # type: ignore[name-defined]
    """For functions that both check for a Normal and make one."""

    @classmethod
    def __subclasshook__(cls, kind: type) -> bool:
        return not {_core.Normal, _theirs.Normal}.isdisjoint(kind.__mro__)


def _is_same_kind(kind: Any, other: Any) -> bool:
    return kind._rep_type == getattr(other, "_rep_type", None)


def _telling_of_seed(sample_n: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(sample_n)
    def _sample_n(distribution: Any, n: Any, seed: Any = None) -> Any:
        if seed is not None:
            COMPOUND_DRAWS.tell()
        return sample_n(distribution, n, seed)

    return _sample_n


_join_the_families()
unmeasured.add_package("tensorflow_probability")
for _name in _COMPOUND.split():
    patch(f"{_ROOT}.distributions:{_name}._sample_n", "its parts get other seeds than in contrib", _telling_of_seed)


def _with_old_parameters(name: str, signature: OldSignature) -> type:
    """A subclass, since code that imports TensorFlow Probability itself must keep that release's parameters."""
    theirs = getattr(_theirs, name)
    return type(theirs)(name, (theirs,), {"__init__": signature.restore(theirs.__init__), "__module__": __name__})


MixtureSameFamily = _with_old_parameters("MixtureSameFamily", OldSignature(newer=("reparameterize",)))
Poisson = _with_old_parameters("Poisson", OldSignature(newer=("interpolate_nondiscrete",)))
percentile = OldSignature(newer=("preserve_gradients",)).restore(stats.percentile)


class TransformedDistribution(_theirs.TransformedDistribution):  # type: ignore[name-defined]
    def __init__(
        self,
        distribution: Any,
        bijector: Any = None,
        batch_shape: Any = None,
        event_shape: Any = None,
        validate_args: bool = False,
        name: str | None = None,
    ) -> None:
        bijector = bijector or bijectors.Identity(validate_args)
        super().__init__(distribution, bijector, batch_shape, event_shape, validate_args=validate_args, name=name)


class WishartFull(_theirs.Wishart):  # type: ignore[name-defined]
    def __init__(
        self,
        df: Any,
        scale: Any,
        cholesky_input_output_matrices: bool = False,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "WishartFull",
    ) -> None:
        super().__init__(df, scale, None, cholesky_input_output_matrices, validate_args, allow_nan_stats, name)


class WishartCholesky(_theirs.Wishart):  # type: ignore[name-defined]
    def __init__(
        self,
        df: Any,
        scale: Any,
        cholesky_input_output_matrices: bool = False,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: str = "WishartCholesky",
    ) -> None:
        super().__init__(df, None, scale, cholesky_input_output_matrices, validate_args, allow_nan_stats, name)
