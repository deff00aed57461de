"""Lets a case record an error only if it has said which, so that a mistyped probe cannot become a golden."""


def outcome(action, raises=None):
    """What `action` returns, or the name of the error `raises`, which it must then raise.

    `raises` is a class or its name. Any other error, even a subclass, ends the case. That holds on the oracle too.
    """
    if raises is None:
        return action()
    declared = getattr(raises, "__name__", raises)
    try:
        action()
    except Exception as error:
        if type(error).__name__ != declared:
            raise
        return declared
    raise AssertionError("The probe declares %s, but raised nothing." % declared)


def outcomes(lines, evaluate):
    """The outcome of `evaluate` for the expression on each line. A line declares an error with `  # raises NAME`."""
    probes = [line.partition("  # raises ") for line in lines.strip().splitlines()]
    return {expression: outcome(lambda: evaluate(expression), raises or None) for expression, _, raises in probes}
