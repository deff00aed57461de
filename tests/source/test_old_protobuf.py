import json

import pytest

from tests.harness import ROOT

FOLDER = ROOT / "tests" / "fixtures" / "old_protos"


@pytest.mark.parametrize("flags", [[], ["--watch=net"]])
def test_files_from_an_old_protoc_give_the_messages_that_they_gave(project, flags):
    outcome = project.tf1compat("run", *flags, FOLDER / "program.py")
    assert outcome.result == json.loads(FOLDER.with_suffix(".json").read_text())


def test_any_other_file_of_that_name_is_left_alone(project):
    project.write("own_pb2.py", "first = 1\nsecond = dict(serialized_pb=b'')\n")
    assert project.run("import own_pb2; print(own_pb2.first, own_pb2.second)").stdout == "1 {'serialized_pb': b''}\n"


def test_an_old_file_gets_probes_too(project):
    old_file = (FOLDER / "base_pb2.py").read_text()
    project.write("base_pb2.py", old_file, "\ndef add_one(x):\n    inner = x + 1\n    return 2 * inner\n")
    project.watch(
        "inner",
        """
        import base_pb2, tensorflow as tf
        assert base_pb2.DESCRIPTOR.message_types_by_name
        w = tf.Variable(2.0)
        step = tf.train.GradientDescentOptimizer(0.5).minimize(base_pb2.add_one(w))
        with tf.Session() as sess:
            sess.run(w.initializer)
            sess.run(step)
        """,
    )
    assert project.values() == {"inner": [3.0]}
