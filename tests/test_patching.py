import collections
import functools
import sys
import types

import pytest

from tf1compat import patching


@pytest.fixture
def library(monkeypatch, request):
    """A module to patch, under a name that no other test uses."""
    module = types.ModuleType(f"library_of_{request.node.name}")
    exec("def double(x, factor=2): return factor * x\nclass Model:\n    def fit(self): return 'fit'", vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    return module


def plus_one(function):
    return lambda *args, **kwargs: function(*args, **kwargs) + 1


def test_the_first_original_is_kept_and_comes_back(library):
    target, original = f"{library.__name__}:double", library.double
    undo_inner = patching.patch(target, "first reason", plus_one)
    undo_outer = patching.patch(target, "second reason", plus_one)
    assert library.double(1) == 4
    assert patching.get_original(target) is original
    assert [each.reason for each in patching.applied() if each.target == target] == ["first reason", "second reason"]
    undo_inner()
    assert library.double(1) == 4, "undoing the inner patch must not drop the outer one"
    undo_outer()
    undo_inner()
    assert library.double is original
    assert not patching.is_patched(target)
    with pytest.raises(LookupError, match="not patched"):
        patching.get_original(target)


def test_a_descriptor_is_undone_too(library):
    undo = patching.patch(f"{library.__name__}:Model.fit", "why", lambda _: functools.partialmethod(lambda _: "new"))
    assert library.Model().fit() == "new"
    undo()
    assert library.Model().fit() == "fit"


def test_a_patch_in_place_reaches_every_name_of_the_function(library):
    target, bound_earlier = f"{library.__name__}:double", library.double
    patching.patch_in_place(target, "why", plus_one)
    assert (bound_earlier(1), bound_earlier(1, factor=3)) == (3, 4)
    assert patching.get_original(target)(1) == 2


def test_an_added_attribute_has_no_original(library):
    patching.add(f"{library.__name__}:Model.epochs", "why", 3)
    assert library.Model.epochs == 3
    assert patching.get_original(f"{library.__name__}:Model.epochs") is patching.ABSENT


def test_a_public_target_that_is_gone_is_an_error(library):
    with pytest.raises(AttributeError, match="triple"):
        patching.patch(f"{library.__name__}:triple", "why", plus_one)


def test_a_script_that_uses_everything_gets_each_patch_once_with_a_reason(project):
    outcome = project.watch(
        "loss",
        """
        import json, keras, numpy, tensorflow as tf
        from tf1compat import patching
        tf.set_random_seed(1)
        keras.backend.get_session()
        original = patching.get_original("tensorflow.python.client.session:BaseSession._do_run")
        assert original.__module__ == "tensorflow.python.client.session"
        assert patching.get_original("numpy:load") is vars(numpy)["load"] is not numpy.load
        print("RESULT", json.dumps([(each.target, each.reason) for each in patching.applied()]))
        """,
    )
    # A function may get a seed rule on top of another patch, but none gets the same patch twice.
    patches = collections.Counter(map(tuple, outcome.result))
    assert len(patches) > 250
    assert [patch for patch, times in patches.items() if times > 1] == []
    assert all(len(reason.split()) >= 3 for _, reason in outcome.result)
