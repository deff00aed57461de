"""Finding and fetching the files. Splits and batches are in the conformance case mnist_batches."""

import gzip
import struct
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tf1compat.legacy.mnist import download

IMAGES = gzip.compress(struct.pack(">4I", 2051, 3, 2, 2) + bytes(range(12)))
LABELS = gzip.compress(struct.pack(">2I", 2049, 3) + bytes([4, 5, 6]))
FILES = {
    "train-images-idx3-ubyte.gz": IMAGES,
    "train-labels-idx1-ubyte.gz": LABELS,
    "t10k-images-idx3-ubyte.gz": IMAGES,
    "t10k-labels-idx1-ubyte.gz": LABELS,
}


class Mirrors(BaseHTTPRequestHandler):
    """Serves /KIND/FILE, where the kind says what goes wrong."""

    def do_GET(self):
        self.server.requests.append(self.path)
        _, kind, name = self.path.split("/")
        if kind == "gone":
            return self.send_error(404)
        body = b"<html>Please log in</html>" if kind == "portal" else FILES[name]
        if kind == "slow" and len(self.server.requests) < 3:
            return self.rfile.read(1)  # until the client gives up
        self.send_response(206 if kind == "range" else 200)
        if kind == "dropped":
            self.end_headers()
            return self.wfile.write(body[:-9])
        self.send_header("Content-Length", {"cut": len(body) + 5, "huge": 2**40}.get(kind, len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with HTTPServer(("127.0.0.1", 0), Mirrors) as server:
        server.requests = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def load(project, mirrors, statements, **options):
    """Runs `statements` with the real mirrors replaced."""
    preamble = f"""
        import json
        from tensorflow.examples.tutorials.mnist import input_data
        from tf1compat.legacy.mnist import loader
        loader.MIRRORS = {mirrors!r}
    """
    return project.run(preamble, statements, env={"no_proxy": "*"}, **options)


def test_only_absent_files_are_fetched_from_the_first_mirror_that_works(project, server):
    (project.folder / "digits").mkdir()
    (project.folder / "digits" / "train-images-idx3-ubyte.gz").write_bytes(IMAGES)
    (project.folder / "digits" / "train-labels-idx1-ubyte").write_bytes(gzip.decompress(LABELS))
    (project.folder / "digits" / "t10k-images.idx3-ubyte").write_bytes(gzip.decompress(IMAGES))
    outcome = load(
        project,
        [f"{server.url}/portal/", f"{server.url}/good/"],
        f"""
        sets = [input_data.read_data_sets("digits", validation_size=1) for _ in range(2)]
        sets.append(input_data.read_data_sets("new/fashion", validation_size=1, source_url="{server.url}/other/"))
        print("RESULT", json.dumps([[split.labels.tolist() for split in each] for each in sets]))
        """,
    )
    assert outcome.result == [[[5, 6], [4], [4, 5, 6]]] * 3
    assert server.requests == [
        "/portal/t10k-labels-idx1-ubyte.gz",
        "/good/t10k-labels-idx1-ubyte.gz",
        *(f"/other/{name}" for name in FILES),
    ]
    assert len(list((project.folder / "digits").iterdir())) == 4


def test_offline_the_error_says_which_files_to_put_where(project, server):
    (project.folder / "digits").mkdir()
    (project.folder / "digits" / "train-images-idx3-ubyte.gz").write_bytes(IMAGES)
    outcome = load(project, [f"{server.url}/gone/"], 'input_data.read_data_sets("digits")', status=1)
    advice = outcome.stderr.rpartition("DownloadError")[2]
    assert "404" in advice
    assert advice.split(f"put them in {project.folder / 'digits'}:")[1].split() == list(FILES)[1:]


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("gone", "404"),
        ("cut", "ended after"),
        ("huge", "over the limit"),
        ("range", "only a part"),
        ("dropped", "ended before"),
    ],
)
def test_a_failed_download_leaves_nothing_behind(tmp_path, server, kind, cause):
    with pytest.raises(download.DownloadError, match=f"(?s){cause}.*save it as {tmp_path}"):
        download.maybe_download("file", str(tmp_path), f"{server.url}/{kind}/t10k-labels-idx1-ubyte.gz")
    assert list(tmp_path.iterdir()) == []


def test_a_download_takes_its_name_only_once_it_is_checked(tmp_path, server):
    target, seen = tmp_path / "file", []
    download.download(
        [f"{server.url}/good/t10k-labels-idx1-ubyte.gz"], str(target), lambda _: seen.append(target.exists())
    )
    assert seen == [False]
    assert target.read_bytes() == LABELS


def test_a_timeout_is_tried_again(tmp_path, server, monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.5)
    monkeypatch.setattr(download, "SECONDS_BEFORE_RETRIES", (0,) * 5)
    download.maybe_download("file", str(tmp_path), f"{server.url}/slow/t10k-labels-idx1-ubyte.gz")
    assert (tmp_path / "file").read_bytes() == LABELS and len(server.requests) >= 3


def test_the_folder_may_be_any_that_gfile_takes(tmp_path, server):
    from tf1compat.legacy.mnist import loader

    for _ in range(2):
        sets = loader.read_data_sets(f"file://{tmp_path}/new", validation_size=1, source_url=f"{server.url}/good/")
        assert sets.test.labels.tolist() == [4, 5, 6]
    assert len(server.requests) == len(list((tmp_path / "new").iterdir())) == 4
