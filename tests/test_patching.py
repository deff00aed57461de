import re

import pytest

from tests.harness import ROOT
from tf1compat.patching import PATCHES, patch


def test_an_unlisted_target_is_refused():
    with pytest.raises(LookupError, match="not listed"):
        patch("json:dumps", lambda original: original)


def test_every_listed_target_is_used():
    source = "".join(path.read_text() for path in (ROOT / "tf1compat").rglob("*.py") if path.parent.name != "patching")
    used = set(re.findall(r'(?:patch|add|add_subclass)\(\s*f?"[^"]*?(\w+)"', source))
    assert {re.split("[.:]", target)[-1] for target in PATCHES} == used
