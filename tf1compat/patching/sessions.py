"""What is patched for watching and speeding up runs."""

PATCHES: dict[str, str] = {
    "tensorflow.python.client.session:BaseSession._do_run": "watched tensors join a Session.run",
    "tensorflow.python.client.session:BaseSession.make_callable": "without feeds, it would bypass _do_run",
    "tensorflow.python.client.session:BaseSession._make_callable_from_options": "Keras runs its steps this way",
}
