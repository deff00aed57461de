"""What importing tf.contrib.layers brings into a script."""


def test_a_star_import_brings_no_modules_that_would_hide_a_scripts_names(project):
    outcome = project.run("""
        import json
        tf = variables = nn = "mine"
        from tensorflow.contrib.layers import *
        from tensorflow.python.layers.core import *
        print("RESULT", json.dumps([tf, variables, nn, callable(embed_sequence)]))
    """)
    assert outcome.result == ["mine", "mine", "mine", True]
