"""What is patched for watching and speeding up runs."""

PATCHES: dict[str, str] = {
    "tensorflow.python.client.session:BaseSession._run": "a repeated Session.run reuses its plan",
    "tensorflow.python.client.session:BaseSession._do_run": (
        "a small run executes on the calling thread, and watched tensors join a Session.run"
    ),
    "tensorflow.python.client.session:BaseSession.make_callable": "without feeds, it would bypass _do_run",
    "tensorflow.python.client.session:BaseSession._make_callable_from_options": "Keras runs its steps this way",
}
