import json

import pytest

from tf1compat.runtime import tasks

CLUSTER = {"ps": ["a:1"], "worker": ["b:1"]}


@pytest.mark.parametrize(
    ("config", "servers", "name"),
    [
        ({"cluster": CLUSTER, "task": {"type": "evaluator", "index": 0}}, [], "evaluator-0"),
        ({"cluster": CLUSTER, "task": {"type": "../elsewhere", "index": 0}}, [], ""),
        ({"cluster": {"master": ["a:1"]}, "task": {"type": "master", "index": 0}}, [], ""),
        ([], [], ""),
        ({}, [("worker", 1, 3)], "worker-1"),
        ({}, [("localhost", 0, 1)], ""),
        ({}, [("ps", 0, 2), ("worker", 0, 2)], ""),
    ],
)
def test_only_one_task_among_several_has_a_folder_of_its_own(monkeypatch, config, servers, name):
    monkeypatch.setenv("TF_CONFIG", json.dumps(config))
    monkeypatch.setattr(tasks, "_servers", servers)
    assert tasks.folder_name() == name
