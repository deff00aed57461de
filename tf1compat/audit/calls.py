"""Calls that fail because of how they are written, although every name in them exists."""

import ast

_DICT_METHODS = {"has_key": "`in`", "iteritems": "items", "iterkeys": "keys", "itervalues": "values"}
_LOSSES = ("sigmoid", "softmax", "sparse_softmax")
_BY_KEYWORD = {f"tensorflow.nn.{kind}_cross_entropy_with_logits" for kind in _LOSSES}
CUSTOM_OP = (
    "this loads a custom op, which was compiled against TensorFlow 1 and cannot load into today's. tf1compat does not "
    "port compiled code. Compile it against this TensorFlow, or write the op with TensorFlow's own."
)


def python_2_method(call: ast.Call) -> tuple[str, str] | None:
    """The name of a method that only Python 2's dicts had, and what to say of it."""
    name = call.func.attr if isinstance(call.func, ast.Attribute) else ""
    # six's and future's functions of these names take the dict as an argument.
    if name not in _DICT_METHODS or len(call.args) != (name == "has_key"):
        return None
    return name, f"{name} is a method of Python 2's dicts. Use {_DICT_METHODS[name]}."


def before_1_0(function: str, call: ast.Call) -> str | None:
    """What to say of a call whose arguments stand as they did before TensorFlow 1.0."""
    first = call.args[0] if call.args else None
    starts_with_axis = isinstance(first, ast.Constant) and isinstance(first.value, int)
    if function == "tensorflow.concat" and starts_with_axis:
        return "tf.concat(axis, values) is the order of before TensorFlow 1.0. Use tf.concat(values, axis)."
    if function == "tensorflow.split" and starts_with_axis:
        return "tf.split(axis, count, value) is the order of before TensorFlow 1.0. Use tf.split(value, count, axis)."
    if function in _BY_KEYWORD and len(call.args) > 1:
        return f"{function} took its arguments by position only before TensorFlow 1.0. Name `logits` and `labels`."
    return None
