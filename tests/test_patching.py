import re

import pytest

from tests.harness import ROOT
from tf1compat.patching import PATCHES, patch


def test_an_unlisted_target_is_refused():
    with pytest.raises(LookupError, match="not listed"):
        patch("json:dumps", lambda original: original)


def test_every_listed_target_is_used(project):
    # Tables of rules name their targets in parts, so those are seen as they are applied.
    applied = project.python("""
        import json, tf1compat
        from tf1compat import patching
        targets, locate = [], patching._locate
        patching._locate = lambda target: targets.append(target) or locate(target)
        tf1compat.activate()
        import tensorflow as tf, keras
        tf.set_random_seed(1)
        print("RESULT", json.dumps(targets))
    """).result
    source = "".join(path.read_text() for path in (ROOT / "tf1compat").rglob("*.py") if path.parent.name != "patching")
    spelled_out = set(re.findall(r'(?:patch|add|add_subclass)\(\s*f?"[^"]*?(\w+)"', source))
    assert [target for target in PATCHES.keys() - applied if re.split("[.:]", target)[-1] not in spelled_out] == []
