"""Finds out which task of a cluster this process is, so that each can have a log folder of its own."""

import functools
import json
import os
import re
from collections.abc import Callable
from typing import Any

from tf1compat.patching import patch

# The job, the index and the size of the cluster, for each server that this process has made.
_servers: list[tuple[str, int, int]] = []


def notice_servers() -> None:
    def noticing(initialize: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(initialize)
        def __init__(server: Any, *arguments: Any, **keywords: Any) -> None:
            initialize(server, *arguments, **keywords)
            definition = server.server_def
            size = sum(len(job.tasks) for job in definition.cluster.job)
            _servers.append((definition.job_name, definition.task_index, size))

        return __init__

    patch(
        "tensorflow.python.training.server_lib:Server.__init__",
        "each task of a cluster gets a log folder of its own",
        noticing,
    )


def folder_name() -> str:
    """Such as `worker-1`. Empty unless this process is one of several tasks."""
    tasks = _servers or _configured_tasks()
    if len(tasks) != 1:
        return ""
    job, index, cluster_size = tasks[0]
    name = f"{job}-{index}"
    return name if cluster_size > 1 and re.fullmatch(r"[\w-]+", name) else ""


def _configured_tasks() -> list[tuple[str, int, int]]:
    """Estimator's evaluator makes no server, and only TF_CONFIG tells of it."""
    try:
        config = json.loads(os.environ["TF_CONFIG"])
        return [(config["task"]["type"], config["task"]["index"], sum(map(len, config["cluster"].values())))]
    except (AttributeError, KeyError, TypeError, ValueError):
        return []
