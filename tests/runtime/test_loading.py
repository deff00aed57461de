def test_keras_loads_only_when_used_and_then_as_it_always_did(project):
    project.run(
        """
        import gc, sys
        never_closed = open("kept.txt", "w")
        def write():
            never_closed.write("flushed at exit")
        write()

        import tensorflow as tf
        assert tf.Session().run(tf.constant(1)) == 1
        assert gc.isenabled() and "tf_keras" not in sys.modules

        # With no default session, a checkpoint uses Keras's.
        assert tf.train.Checkpoint().save("saved") == "saved-1"

        from tf_keras.src import layers
        assert layers.LSTM is tf.compat.v2.keras.layers.LSTM
        assert not tf.compat.v2.__internal__.tf2.enabled()
        """,
        fresh=True,
    )
    assert (project.folder / "kept.txt").read_text() == "flushed at exit"
