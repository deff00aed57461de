"""Model descriptions as YAML. tf-keras dropped them since its loader could build any object; this one cannot."""

import json
from typing import Any


def dump(json_text: str, **options: Any) -> str:
    import yaml

    return yaml.safe_dump(json.loads(json_text), **options)


def load(text: Any) -> Any:
    import yaml

    class Loader(yaml.SafeLoader):
        """Also reads the tuples in files of that time."""

    Loader.add_constructor(
        "tag:yaml.org,2002:python/tuple", lambda loader, node: tuple(loader.construct_sequence(node))
    )
    return yaml.load(text, Loader)
