"""The errors are raised by today's libraries themselves, so a hint whose message has changed fails here."""

import json
from importlib.metadata import version

import numpy as np
import pytest

from tf1compat.runtime.hints import hint_for


def error_of(statement):
    with pytest.raises(Exception) as caught:
        exec(statement, {"json": json, "np": np})
    return caught.value


def since(library, *release):
    installed = tuple(map(int, version(library).split(".")[:2]))
    return pytest.mark.skipif(installed < release, reason=f"this {library} still allows it")


@pytest.mark.parametrize(
    ("statement", "advice"),
    [
        ("np.add([[1], [2, 3]], 1)", "dtype=object"),
        ("np.ones(2, 'uint8') * 256", "astype"),
        ("np.uint8(-1)", "astype"),
        pytest.param("float(np.ones(1))", "item()", marks=since("numpy", 2, 4)),
        ("np.ones(2)[[slice(1)]]", "tuple(x)"),
        ("json.dumps(np.float32(1) / 2)", "item()"),
        ("np.dtype('Float32')", "lower case"),
        pytest.param("open('absent', 'rU')", "Text mode", marks=pytest.mark.skipif("sys.version_info < (3, 11)")),
        pytest.param("import re; re.compile('a(?i)')", "first", marks=pytest.mark.skipif("sys.version_info < (3, 11)")),
        ("from numpy import npv", "numpy-financial"),
        ("import matplotlib.finance", "mplfinance"),
        pytest.param(
            "from matplotlib.figure import Figure; Figure().gca().plot_date",
            "takes dates",
            marks=since("matplotlib", 3, 11),
        ),
    ],
)
def test_error_gets_a_hint(statement, advice):
    assert advice in hint_for(error_of(statement))


@pytest.mark.parametrize(
    "statement",
    ["np.ones(2) + np.ones(3)", "np.zeroes", "import absent", "raise KeyError('inhomogeneous shape')", "None.x"],
)
def test_ordinary_error_gets_none(statement):
    assert hint_for(error_of(statement)) is None


def test_the_hint_follows_the_traceback(project):
    outcome = project.run(
        """
        import tensorflow as tf
        tf.math.reduce_variance(tf.range(3))
        """,
        status=1,
    )
    error, hint = outcome.stderr.splitlines()[-2:]
    assert error.startswith("TypeError")
    assert hint.startswith("tf1compat: math.reduce_variance refuses integers")


def test_a_name_that_is_not_restored_explains_itself_once(project):
    outcome = project.run("import numpy as np\nprint(hasattr(np, 'npv'))\nnp.npv", status=1, fresh=True)
    assert outcome.stdout == "False\n"
    assert outcome.stderr.count("numpy-financial") == 1
    assert "NotRestoredAttributeError" in outcome.stderr.splitlines()[-1]
