"""Works out which packages the reference needs, from what a project imports and what is installed here.

A name is never guessed from an import, since anybody can publish a package under a guessed name.
"""

import contextlib
import importlib.metadata
import importlib.util
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from packaging.utils import canonicalize_name
from packaging.version import Version

from tf1compat.audit import sources
from tf1compat.versions import providers_of_modules

# The reference has its own release of these, or must do without.
_NOT_INSTALLED_AGAIN = re.compile(
    r"absl-py|h5py|keras.*|numpy|pip|protobuf|setuptools|six|tensorboard|tensorflow(-cpu|-gpu|-estimator)?|tf-keras|"
    r"tf1compat|wrapt"
)
# Code that matches a pattern needs a release that is older than the last one for Python 3.7.
_OLDER_RELEASES = {
    "scipy": (r"\b(misc\.|misc import .*|ndimage\.)(im(read|resize|save|rotate)|toimage|logsumexp|comb)\b", "1.2.3"),
    "scikit-learn": (r"sklearn(\.| import .*)(cross_validation|grid_search)\b", "0.19.2"),
    "pandas": (r"\.(as_matrix\(|ix\[)", "0.25.3"),
    "networkx": (r"\b(connected_component_subgraphs|\w+\.node\[)", "2.3"),
    "tensorflow-probability": ("", "0.8.0"),
    "tensorflow-hub": ("", "0.12.0"),
    "tensorflow-datasets": ("", "3.2.1"),
    "dm-sonnet": ("", "1.36"),
}
_IMPORT = re.compile(r"(?:^|[:;])\s*(?:from\s+(\w+)[\w.]*\s+import\b|import\s+([\w., \t]+))", re.MULTILINE)


class Needs(NamedTuple):
    requirements: list[str]
    # Where the user's own packages lie, which are installed from a folder and not from an index.
    folders: list[str]


def needed_by(files: Iterable[str], modules: Iterable[str] = ()) -> Needs:
    text = "\n".join(map(_text_of, files))
    imported = {name.partition(".")[0] for name in (*modules, *_imported_names(text))}
    # A module of the project hides an installed one of its name.
    imported -= {Path(file).parent.name if file.endswith("__init__.py") else Path(file).stem for file in files}
    providers = providers_of_modules()
    needs = Needs([], [])
    for module, name in sorted({(each, name) for each in imported for name in providers.get(each, ())}):
        distribution, name = importlib.metadata.distribution(name), canonicalize_name(name)
        if _NOT_INSTALLED_AGAIN.fullmatch(name):
            continue
        if "dir_info" in json.loads(distribution.read_text("direct_url.json") or "{}"):
            needs.folders.extend(_folder_holding(module))
            continue
        pattern, older = _OLDER_RELEASES.get(name, (None, ""))
        latest = older if pattern is not None and re.search(pattern, text) else Version(distribution.version).public
        # SciPy's image functions and Keras's load their pictures with Pillow.
        needs.requirements.extend([f"{name}<={latest}", *(["pillow"] if (name, latest) == ("scipy", older) else [])])
    if re.search(r"\b(load_img|flow_from_directory|flow_from_dataframe)\b", text):
        needs.requirements.append("pillow")
    return Needs(sorted(set(needs.requirements)), needs.folders)


def _text_of(file: str) -> str:
    try:
        return sources.read(file).text
    except sources.Unreadable:  # such as a compiled module
        return ""


def _imported_names(text: str) -> Iterable[str]:
    for source, listed in _IMPORT.findall(text):
        yield from [source] if source else (item.split()[0] for item in listed.split(",") if item.strip())


def _folder_holding(module: str) -> list[str]:
    with contextlib.suppress(ImportError, ValueError):
        if (spec := importlib.util.find_spec(module)) and spec.origin:
            return [str(Path(spec.origin).parents[1 if spec.submodule_search_locations else 0])]
    return []
