"""The supported releases of TensorFlow. Checks its stack from the metadata, before a bad mix can fail obscurely."""

import functools
import importlib
import shlex
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import metadata

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tf1compat.errors import InstallationError
from tf1compat.messages import say


@dataclass(frozen=True)
class Release:
    """What sets one of TensorFlow's releases apart from the newest. No other module asks which one is installed."""

    # The C++ function that sets the runtime's log level, if that does not follow TF_CPP_MIN_LOG_LEVEL.
    log_level_setter: str = ""
    # Its oneDNN gives wrong sums for some convolutions with unequal strides.
    has_faulty_onednn: bool = False
    # `write_graph` passes protobuf an argument that protobuf has since removed.
    passes_float_format: bool = False
    # `boolean_mask` takes a static shape as it is, where 1.15 computed it with ops.
    masks_by_static_shape: bool = True
    # Whether its tf-keras knows the argument `optional` of an input, which later ones write into every model file.
    has_optional_inputs: bool = True
    # The name of a private function of `dataset_ops`.
    dataset_rewriter: str = "apply_rewrite"


RELEASES = {
    "2.20": Release(
        log_level_setter="_ZN4absl12lts_2025012714SetMinLogLevelENS0_18LogSeverityAtLeastE",
        has_faulty_onednn=True,
        passes_float_format=True,
        masks_by_static_shape=False,
        has_optional_inputs=False,
        dataset_rewriter="_apply_rewrite",
    ),
    "2.21": Release(has_faulty_onednn=True, masks_by_static_shape=False),
    "2.22": Release(),
}
SUPPORTED = max(RELEASES)  # the one that messages recommend
_TENSORFLOW = ("tensorflow", "tensorflow-cpu", "tensorflow-intel", "tensorflow-rocm", "tf-nightly")
_NUMPY_THAT_LOADS = SpecifierSet(">=2,<2.6")
_KERAS = ("tf-keras", "tf-keras-nightly")
# A project may bring its own release of the first three. The others have checks of their own.
_ANY_RELEASE = {"keras", "setuptools", "tensorflow-probability", "tensorflow", "tf-keras"}
_REMEDY = f"Run: pip install 'tensorflow=={SUPPORTED}.*' 'tf-keras=={SUPPORTED}.*'"


@functools.cache
def check_installation() -> None:
    """Raises InstallationError for a mix that cannot work. One that only is untested gets a note."""
    tensorflow, keras = version_of(_TENSORFLOW), version_of(_KERAS)
    if tensorflow is None:
        return  # it may have been built from source
    release = _release(tensorflow)
    # A TensorFlow that is supported can stay.
    remedy = f"Run: pip install 'tf-keras=={release}.*'" if release in RELEASES else _REMEDY
    if keras is None:
        raise InstallationError(f"tf-keras is not installed. {remedy}")
    if release != _release(keras):
        raise InstallationError(f"TensorFlow {tensorflow} and tf-keras {keras} are not of one release. {remedy}")
    if release not in RELEASES:
        say(f"TensorFlow {tensorflow} is not supported, and may fail or give other numbers. {remedy}")
    elif (numpy := version_of(("numpy",))) and not _NUMPY_THAT_LOADS.contains(numpy, prereleases=True):
        # TensorFlow's own requirements allow it, so pip does not object.
        remedy = f"Run: pip install 'numpy{_NUMPY_THAT_LOADS}'"
        raise InstallationError(f"TensorFlow {tensorflow} crashes with NumPy {numpy}. {remedy}")
    else:
        _check_requirements()


@functools.cache
def installed_release() -> Release:
    """An unknown one is taken to be like the newest."""
    return RELEASES.get(_release(version_of(_TENSORFLOW) or ""), RELEASES[SUPPORTED])


def requirements_of(texts: list[str] | None, extras: frozenset[str] = frozenset()) -> Iterator[Requirement]:
    """Those of a distribution's requirements that hold on this Python."""
    for text in texts or ():
        try:
            requirement = Requirement(text)
        except InvalidRequirement:
            continue
        if not requirement.marker or any(requirement.marker.evaluate({"extra": each}) for each in ("", *extras)):
            yield requirement


@functools.cache
def covered_ranges() -> dict[str, SpecifierSet]:
    """Of the libraries that a project may bring, the releases whose changes tf1compat knows: the extra `science`."""
    texts = own.requires if (own := _first_of(("tf1compat",))) else None
    optional = set(requirements_of(texts, frozenset({"science"}))) - set(requirements_of(texts))
    return {canonicalize_name(each.name): each.specifier for each in optional}


def providers_of_modules() -> Mapping[str, list[str]]:
    """Each installed top-level module, with the distributions that hold it."""
    backport = importlib.import_module("importlib_metadata") if sys.version_info < (3, 11) else metadata
    return backport.packages_distributions()


def _check_requirements() -> None:
    """`pip install -r` of an old project replaces packages without regard to what else needs them."""
    needed: dict[str, Requirement] = {}
    for holder in (_first_of(_TENSORFLOW), _first_of(("tf1compat",))):
        for each in requirements_of(holder.requires if holder else None):
            name = canonicalize_name(each.name)
            needed.setdefault(name, Requirement(name)).specifier &= each.specifier
    found = {name: version_of((name,)) for name in needed.keys() - _ANY_RELEASE if needed[name].specifier}
    unfit = sorted(
        name for name, version in found.items() if version and not needed[name].specifier.contains(version, True)
    )
    if not unfit:
        return
    listed = ", ".join(f"{name} {found[name]}" for name in unfit)
    command = shlex.join(["pip", "install", *(str(needed[name]) for name in unfit)])
    message = (
        f"TensorFlow and tf1compat do not work with {listed}. To mend that, run: {command}\n"
        "Then install a project's requirements with `tf1compat install -r FILE`, which leaves these alone."
    )
    # TensorFlow cannot be imported at all with the wrong protobuf. Without the others, many scripts still run.
    if "protobuf" in unfit:
        raise InstallationError(message)
    say(message)


def version_of(distributions: tuple[str, ...]) -> str | None:
    return found.version if (found := _first_of(distributions)) else None


def _first_of(distributions: tuple[str, ...]) -> metadata.Distribution | None:
    return next((found for name in distributions for found in metadata.distributions(name=name)), None)


def _release(version: str) -> str:
    return ".".join(version.split(".")[:2])
