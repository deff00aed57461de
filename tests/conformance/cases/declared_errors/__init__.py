"""Lets a case record an error only if it has said which, so that a mistyped probe cannot become a golden."""


def outcome(action, raises=None):
    """What `action` returns, or the name of the error `raises`, which it must then raise.

    Any other error, even a subclass, ends the case. That holds on the oracle too.
    """
    if raises is None:
        return action()
    try:
        action()
    except raises as error:
        if type(error) is not raises:
            raise
        return raises.__name__
    raise AssertionError("The probe declares %s, but raised nothing." % raises.__name__)
