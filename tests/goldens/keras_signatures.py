"""The parameters and defaults of what standalone Keras 2.2.4 and tf.keras 1.15 export."""

import importlib
import inspect
import json

MODULES = """
    activations backend callbacks constraints initializers layers losses metrics models optimizers regularizers utils
    datasets.boston_housing datasets.cifar10 datasets.imdb datasets.mnist datasets.reuters
    preprocessing.image preprocessing.sequence preprocessing.text wrappers.scikit_learn
"""
WITH_METHODS = (
    "layers.Layer models.Sequential optimizers.Optimizer callbacks.Callback wrappers.scikit_learn.KerasClassifier"
)
# Helpers that a module of standalone Keras merely imports.
INCIDENTAL = (
    "has_arg to_list func_dump func_load object_list_uid transpose_shape standardize_input_data get_file load_batch"
)


def described(parameter):
    default = parameter.default
    if default is parameter.empty:
        return parameter.name
    is_number = isinstance(default, (int, float)) and not isinstance(default, bool)
    return "%s=%s" % (parameter.name, "%g" % default if is_number else getattr(default, "name", default))


def parameters_of(function):
    named = [
        each for each in inspect.signature(function).parameters.values() if each.kind is each.POSITIONAL_OR_KEYWORD
    ]
    return [described(each) for each in named if each.name != "self"]


def exported(root, module):
    for name, value in inspect.getmembers(importlib.import_module(root + "." + module)):
        home = getattr(value, "__module__", None) or ""
        is_incidental = name in INCIDENTAL.split() or (name.endswith("_keras_object") and module != "utils")
        if callable(value) and name[0] != "_" and not is_incidental and ("keras" in home or "tensorflow" in home):
            yield name, value


signatures = {}
for root in ("keras", "tensorflow.keras"):
    importlib.import_module(root).Sequential()  # tf-keras only now gives its classes their graph-mode bases
    for module in MODULES.split():
        for name, value in exported(root, module):
            path = "%s.%s.%s" % (root, module, name)
            signatures[path] = parameters_of(value.__init__ if inspect.isclass(value) else value)
            if module + "." + name in WITH_METHODS.split():
                for method, function in inspect.getmembers(type(value()) if name == "Layer" else value, callable):
                    if method[0] != "_":
                        signatures[path + "." + method] = parameters_of(function)
print("RESULT", json.dumps({path: "; ".join(parameters) for path, parameters in signatures.items()}))
