"""The parameters of the sequence libraries' functions and classes: the public ones, and those under `python.ops`."""

import importlib
import inspect
import json
import pkgutil

import tensorflow as tf


def parameters(value):
    """Each parameter's name, with its default where that is a plain value."""
    if hasattr(value, "_fields"):
        return " ".join(value._fields)
    listed = inspect.signature(inspect.unwrap(value.__init__ if inspect.isclass(value) else value)).parameters.values()
    plain = (bool, int, float, str, tuple, type(None))
    return " ".join(each.name + ("=%r" % (each.default,) if isinstance(each.default, plain) else "") for each in listed)


def listing():
    found = {}
    for library in ("rnn", "seq2seq", "legacy_seq2seq", "crf", "cudnn_rnn"):
        public = getattr(tf.contrib, library)
        members = {name: getattr(public, name) for name in dir(public)}
        package = importlib.import_module("tensorflow.contrib.%s.python.ops" % library)
        # The names that start with an underscore are compiled kernels.
        for file in [each.name for each in pkgutil.iter_modules(package.__path__) if each.name[0] != "_"]:
            for name, value in vars(importlib.import_module(package.__name__ + "." + file)).items():
                if getattr(value, "__module__", "").endswith("%s.python.ops.%s" % (library, file)):
                    members["python.ops.%s.%s" % (file, name)] = value
        for name, value in sorted(members.items()):
            if callable(value) and not name.split(".")[-1].startswith("_"):
                found["tensorflow.contrib.%s.%s" % (library, name)] = parameters(value)
    return found


if __name__ == "__main__":
    print("RESULT", json.dumps(listing()))
