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
