"""What differs from the releases before 1.15."""

from tf1compat.legacy.differences.difference import Difference

TITLE = "Older releases"

OTHER_DRAWS = Difference(
    "A seed gives the draws of TensorFlow 1.15. Older releases built other ops, and so drew other numbers.",
    "Runs repeat, but may not repeat published figures.",
    noted=True,
)

DIFFERENCES = [
    OTHER_DRAWS,
    Difference(
        "An older release is chosen only if the project pins it, or its run would surely fail on 1.15. Before 1.1, "
        "a cell that is repeated in a `MultiRNNCell` had other weights in each layer.",
        "For code of that time, pass `--tensorflow=1.0`.",
        error=("ValueError", r"(?s)(Dimensions must be equal|Trying to share variable).*multi_rnn_cell"),
        harmless=True,
    ),
    Difference(
        "Before 1.0, an optimizer could be made while variables were being reused.",
        "For code of that time, pass `--tensorflow=0.12`.",
        error=("ValueError", r"/(Ada\w+|ExponentialMovingAverage|Momentum|RMSProp)\w*/ does not exist"),
        harmless=True,
    ),
    Difference(
        "Before 0.11, the state of an LSTM was one tensor by default.",
        "For code of that time, pass `--tensorflow=0.10`.",
        error=("AttributeError", r"'(LSTMStateTuple|tuple)' object has no attribute 'eval'"),
        harmless=True,
    ),
    Difference(
        "Before 1.14, the product of a matrix and a tensor of unknown rank had a known width.",
        "If a variable takes its shape from one, pass `--tensorflow=1.13`.",
        error=("ValueError", r"initializer passed is not valid|Shape of a new variable .* must be fully defined"),
        harmless=True,
    ),
    Difference(
        "Before 1.5, flags took new attributes, and `FLAGS.__flags` held plain values.",
        "For code of that time, pass `--tensorflow=1.4`.",
        error=("Exception", r"UnrecognizedFlagError|AttributeError: _parse_flags|KeyError: '__flags'|'(Boolean)?Flag'"),
        harmless=True,
    ),
    Difference(
        "Before 1.15, a tensor had no `__len__`.",
        "For code of that time, pass `--tensorflow=1.14`.",
        error=("TypeError", r"len is not well defined for a symbolic Tensor"),
        harmless=True,
    ),
    Difference(
        "Under an older release, `hasattr` denies the names that came later, but they still work.", harmless=True
    ),
]
