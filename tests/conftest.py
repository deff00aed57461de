import compileall
import gc

import pytest
from hypothesis.internal.conjecture import providers

from tests.harness import ROOT, ForkServers, Project

gc.set_threshold(50_000)  # building graphs makes many objects and little garbage


@pytest.fixture(scope="session", autouse=True)
def same_examples_in_any_order():
    """Hypothesis also draws constants from whichever of our modules earlier tests loaded, whatever its seed."""
    with pytest.MonkeyPatch.context() as patches:
        patches.setattr(providers, "_get_local_constants", lambda: providers._local_constants)
        yield


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patches:
        patches.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def fork_servers():
    compileall.compile_dir(ROOT / "tf1compat", quiet=2)  # even under PYTHONDONTWRITEBYTECODE
    servers = ForkServers()
    yield servers
    servers.stop()


@pytest.fixture
def project(tmp_path, fork_servers):
    """Activation cannot be undone, so whatever needs it runs in a process of its own."""
    folder = tmp_path / "project"
    folder.mkdir()
    return Project(folder, fork_servers)
