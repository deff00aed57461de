import importlib.metadata

from tf1compat.verify import packages


def needed(tmp_path, **files):
    for name, text in files.items():
        (tmp_path / f"{name}.py").write_text(text)
    return packages.needed_by([str(tmp_path / f"{name}.py") for name in files]).requirements


def test_an_import_asks_for_its_distribution_and_no_newer_release(tmp_path):
    script = "import os, yaml, tensorflow as tf, numpy\ndef f():\n    from sklearn.metrics import f1_score"
    wanted = [f"{name}<={importlib.metadata.version(name)}" for name in ("pyyaml", "scikit-learn")]
    assert needed(tmp_path, main=script) == wanted


def test_no_name_is_guessed_and_the_projects_modules_come_first(tmp_path):
    assert needed(tmp_path, main="import not_installed_anywhere, yaml", yaml="") == []


def test_code_that_uses_a_removed_function_gets_a_release_that_has_it(tmp_path):
    assert needed(tmp_path, main="from scipy.misc import imresize") == ["pillow", "scipy<=1.2.3"]
