"""Fetching, against a hub of our own on this machine."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from huggingface_hub import constants

from whybase import WhybaseError
from whybase.models.pretrained import Pretrained, fetch, find, obtain

FILES = {"tokenizer.json": b"some tokens", "model.safetensors": b"some weights"}
DIGESTS = {name: hashlib.sha256(content).hexdigest() for name, content in FILES.items()}
TINY = Pretrained("makers/tiny", "a" * 40, DIGESTS, 23_000_000, "MIT", "tests")


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.path)
        content = self.server.files.get(self.path.rpartition("/")[2], b"")
        self.send_response(200 if content else 403)
        self.send_header("X-Repo-Commit", TINY.revision)
        self.send_header("ETag", hashlib.sha1(content).hexdigest())
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.requests = dict(FILES), []
        address = f"http://127.0.0.1:{server.server_port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.delenv("WHYBASE_MODELS", raising=False)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def own_folder(hub, monkeypatch, tmp_path):
    monkeypatch.setenv("WHYBASE_MODELS", str(tmp_path / "models"))
    return tmp_path / "models" / "tiny"


def test_a_model_is_fetched_once_at_its_revision(hub):
    assert find(TINY) is None
    folder = obtain(TINY)
    assert {name: (folder / name).read_bytes() for name in FILES} == FILES
    assert f"/makers/tiny/resolve/{TINY.revision}/model.safetensors" in hub.requests
    hub.requests.clear()
    assert obtain(TINY) == fetch(TINY) == find(TINY) == folder
    assert hub.requests == []


def test_a_named_folder_is_filled_only_when_asked(hub, own_folder):
    with pytest.raises(WhybaseError, match=r"lacks .* `whybase models fetch tiny`"):
        obtain(TINY)
    assert hub.requests == []
    assert fetch(TINY) == obtain(TINY) == own_folder


@pytest.mark.parametrize("content", [b"some wei", b"some weighty", b""])
def test_a_short_or_wrong_file_is_named_and_fetching_mends_it(own_folder, content):
    (fetch(TINY) / "model.safetensors").write_bytes(content)
    with pytest.raises(WhybaseError, match=r"model\.safetensors is cut short, or is not from"):
        obtain(TINY)
    assert (fetch(TINY) / "model.safetensors").read_bytes() == b"some weights"


def test_a_hub_that_refuses_gives_the_way_round(hub):
    hub.files.clear()
    with pytest.raises(WhybaseError, match=r"tiny \(23 MB\) could not .* set WHYBASE_MODELS"):
        obtain(TINY)


def test_a_hub_that_sends_something_else_is_not_believed(hub):
    hub.files["model.safetensors"] = b"other weights"
    with pytest.raises(WhybaseError, match="fails its checksum"):
        obtain(TINY)
