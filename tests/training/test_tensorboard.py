"""Trains the CNN, and reads its records back from a real TensorBoard server."""

import pytest

from tests.harness import read_curves
from tests.training.data import samples
from tests.training.runs import weights

ASK_TENSORBOARD = """
import json, time, urllib.request
import numpy as np
import tensorflow.compat.v1 as tf
from google.protobuf import text_format
from tensorboard import program
from tensorboard.plugins.core.core_plugin import CorePluginLoader
from tensorboard.plugins.graph.graphs_plugin import GraphsPlugin
from tensorboard.plugins.histogram.histograms_plugin import HistogramsPlugin
from tensorboard.plugins.projector.projector_plugin import ProjectorPlugin
from tensorboard.plugins.scalar.scalars_plugin import ScalarsPlugin

plugins = [CorePluginLoader(), GraphsPlugin, HistogramsPlugin, ProjectorPlugin, ScalarsPlugin]
server = program.TensorBoard(plugins)
server.configure(logdir="moved", host="127.0.0.1", port=0, load_fast="false")
address = server.launch()
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

def get(path):
    return opener.open(f"{address}data/plugin/{path}").read()

deadline = time.monotonic() + 60
while b"histograms/" not in get("histograms/tags") and time.monotonic() < deadline:  # the last record
    time.sleep(0.1)
graph = text_format.Parse(get("graphs/graph?run=."), tf.GraphDef())
trace = text_format.Parse(get("graphs/run_metadata?run=.&tag=step2"), tf.RunMetadata())
nodes = [node for device in trace.step_stats.dev_stats for node in device.node_stats if "conv2/" in node.node_name]
scalars = {tag: json.loads(get(f"scalars/scalars?run=.&tag={tag}")) for tag in json.loads(get("scalars/tags"))["."]}
embeddings = json.loads(get("projector/info?run=."))["embeddings"]
activations = "run=.&name=" + embeddings[0]["tensorName"]
print("RESULT", json.dumps({
    "scalars": {tag: [row[1:] for row in rows] for tag, rows in scalars.items()},
    "histograms": list(json.loads(get("histograms/tags"))["."]),
    "scopes": list(dict.fromkeys(node.name.split("/")[0] for node in graph.node)),
    "traces": list(json.loads(get("graphs/info"))["."]["tags"]),
    "time": sum(node.all_end_rel_micros for node in nodes),
    "memory": sum(each.total_bytes for node in nodes for each in node.memory),
    "embeddings": {each["tensorName"]: each["tensorShape"] for each in embeddings[:2]},
    "labels": get(f"projector/metadata?{activations}").decode().split(),
    "activations": float(np.frombuffer(get(f"projector/tensor?{activations}"), np.float32).max()),
    "sprite": get(f"projector/sprite_image?{activations}")[1:4].decode(),
}))
"""
LAYERS = ["conv1", "pool1", "norm1", "conv2", "pool2", "norm2", "fc1", "fc2", "fc3"]


def test_tensorboard_serves_everything_that_a_cnn_run_wrote(project):
    files = {
        "data_batch_1.bin": samples.cifar_binary(*samples.pictures(20, seed=0)),
        "test_batch.bin": samples.cifar_binary(*samples.pictures(4, seed=1)),
        "batches.meta.txt": "\n".join("abcdefghij").encode(),
    }
    samples.write(project.folder / "cifar.tar.gz", samples.tar(files, "gz"))
    flags = ["--model=cnn", "--data=cifar.tar.gz", "--batch_size=4", "--steps=3", "--trace_every=2"]
    project.tf1compat("train", *flags, "--logdir=out")
    (project.folder / "out").rename(project.folder / "moved")
    served = project.python(ASK_TENSORBOARD).result

    curves = read_curves(project.folder / "moved" / "watch.csv")
    assert set(served["scalars"]) == set(curves) == {"loss", "accuracy", "test_loss", "test_accuracy"}
    for name, points in served["scalars"].items():
        assert dict(points) == pytest.approx(curves[name])
    shapes = {name: value.shape for name, value in weights(project, "moved").items() if name.endswith("/weights")}
    assert shapes == {
        "conv1/weights": (5, 5, 3, 64),
        "conv2/weights": (5, 5, 64, 64),
        "fc1/weights": (4096, 384),
        "fc2/weights": (384, 192),
        "fc3/weights": (192, 10),
    }
    assert {f"histograms/{name}" for name in shapes} < set(served["histograms"])
    assert served["scopes"][:12] == ["input", *LAYERS, "loss", "accuracy"]
    assert sorted(served["traces"]) == ["step2", "step3"]
    assert served["time"] > 0 and served["memory"] > 0
    assert served["embeddings"] == {"projector/fc1_test_activations": [4, 384], "fc1/weights": [4096, 384]}
    assert (served["labels"], served["sprite"]) == (list("abcd"), "PNG")
    assert served["activations"] > 0
