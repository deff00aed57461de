"""Code that only an older Python or TensorFlow can run because of how it is written, although its names exist."""

import ast
from collections.abc import Callable

from tf1compat.audit.scopes import Scope
from tf1compat.legacy.older.names import KEYWORDS
from tf1compat.legacy.python2.names import REMOVED_DICT_METHODS

_LOSSES = ("sigmoid", "softmax", "sparse_softmax")
_BY_KEYWORD = {f"tensorflow.nn.{kind}_cross_entropy_with_logits" for kind in _LOSSES}
_LAZY = ("filter", "map", "zip")
CUSTOM_OP = (
    "this loads a custom op, which was compiled against TensorFlow 1 and cannot load into today's. tf1compat does not "
    "port compiled code. Compile it against this TensorFlow, or write the op with TensorFlow's own."
)


def of_python_2(call: ast.Call, lazy_maker: Callable[[ast.expr], str]) -> str | None:
    """The name of what only Python 2 could do. `lazy_maker` gives the built-in function that made an argument."""
    method, function = getattr(call.func, "attr", ""), getattr(call.func, "id", "")
    # six's and future's functions of these names take the dict as an argument.
    if method in REMOVED_DICT_METHODS and len(call.args) == (method == "has_key"):
        return method
    if (function == "sorted" or method == "sort") and "cmp" in _keywords(call):
        return "sorting with `cmp`"
    maker = lazy_maker(call.args[0]) if call.args and (function == "len" or method == "shuffle") else ""
    return f"`{maker}` as a list" if maker in _LAZY or (maker == "range" and method) else None


def of_older_tensorflow(function: str, call: ast.Call) -> tuple[str, str] | None:
    """The releases that can run a call which 1.15 refuses, and what gives that away."""
    first, second, *_ = *call.args, None, None
    short, method = function.replace("tensorflow", "tf"), getattr(call.func, "attr", "")
    if function == "tensorflow.concat" and (
        _is_integer(first)
        or (isinstance(second, ast.List | ast.ListComp) and not isinstance(first, ast.List | ast.ListComp))
    ):
        return "<1.0", "tf.concat(axis, values)"
    if function == "tensorflow.split" and _is_integer(first):
        return "<1.0", "tf.split(axis, count, value)"
    if function in _BY_KEYWORD and first and not isinstance(first, ast.Constant | ast.Starred):
        return "<1.0", f"{short}(logits, labels)"
    if function == "tensorflow.zeros_initializer" and isinstance(first, ast.List | ast.Tuple):
        return "<1.0", "tf.zeros_initializer(shape)"
    if function == "tensorflow.image.resize_images" and _is_integer(second):
        return "<0.12", "tf.image.resize_images(images, height, width)"
    releases, keywords = KEYWORDS.get(function, ("", ""))
    if old := next((each for each in _keywords(call) if each in keywords.split()), None):
        return releases, f"{short}({old}=...)"
    if method == "_parse_flags":
        return "<1.5", "FLAGS._parse_flags"
    asks_for_length = getattr(call.func, "id", "") == "hasattr" and getattr(second, "value", "") == "__len__"
    if asks_for_length and getattr(first, "attr", "") in ("input", "output"):
        return "<1.15", "telling a tensor from a list by `__len__`"
    return None


def is_since_1_0(function: str, call: ast.Call) -> bool:
    """Whether a call has its arguments as only 1.0 and later take them."""
    first, second, *_ = *call.args, None, None
    if function == "tensorflow.concat":
        return isinstance(first, ast.List | ast.ListComp) or _is_integer(second) or "axis" in _keywords(call)
    return function == "tensorflow.split" and "num_or_size_splits" in _keywords(call)


def _keywords(call: ast.Call) -> list[str | None]:
    return [each.arg for each in call.keywords]


def has_positional_loss(call: ast.Call, scope: Scope) -> bool:
    """Since 1.2, such a function is called with keywords."""
    name = next((getattr(each.value, "id", "") for each in call.keywords if each.arg == "softmax_loss_function"), "")
    holder = scope.holder(name)
    definitions = [set(each.parameters) for each in (holder.children if holder else ()) if each.name == name]
    return bool(definitions) and not any("**" in each or {"labels", "logits"} <= each for each in definitions)


def _is_integer(node: ast.expr | None) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, int)
