import pytest

from tests.harness import ForkServer, Project


@pytest.fixture(scope="session")
def fork_server():
    server = ForkServer()
    yield server
    server.stop()


@pytest.fixture
def project(tmp_path, fork_server):
    """Activation cannot be undone, so whatever needs it runs in a process of its own."""
    folder = tmp_path / "project"
    folder.mkdir()
    return Project(folder, fork_server)
