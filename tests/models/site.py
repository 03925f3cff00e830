"""A download site on loopback, stocked with miniature models."""

import hashlib
import io
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from voicehost.models import catalogue, vosk_folder
from voicehost.models.catalogue import Asset

VOSK_NAME = "vosk-model-small-en-us-0.15"
VOSK_FILES = {name: f"the contents of {name}".encode() for name in vosk_folder.NEEDED}
WEIGHTS, CONFIG = (asset.name for asset in catalogue.VOICES["linda"].assets)


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name, content in files.items():
            opened.writestr(name, content)
    return archive.getvalue()


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


STOCK = {
    f"{VOSK_NAME}.zip": zipped({f"{VOSK_NAME}/{name}": data for name, data in VOSK_FILES.items()}),
    WEIGHTS: bytes(range(256)) * 8_000,
    CONFIG: b"{}",
}


class Site(ThreadingHTTPServer):
    """Serves the stock under /first and /second. `faults` makes either of them misbehave."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.starts = [], []
        self.faults = {}
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def replace_catalogue(self, monkeypatch):
        def asset(name):
            sources = (f"{self.url}/first", f"{self.url}/second")
            return Asset(name, hashlib.sha256(STOCK[name]).hexdigest(), sources, len(STOCK[name]))

        monkeypatch.setattr(catalogue, "VOSK", asset(f"{VOSK_NAME}.zip"))
        for name, voice in catalogue.VOICES.items():
            weights, config = (
                replace(asset(WEIGHTS), name=voice.weights.name),
                replace(asset(CONFIG), name=voice.config.name),
            )
            monkeypatch.setitem(
                catalogue.VOICES, name, replace(voice, weights=weights, config=config)
            )

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        _, source, name = self.path.split("/")
        self.server.requests.append(source)
        fault = self.server.faults.get(source)
        if fault == "missing" or name not in STOCK:
            self.send_error(404)
            return
        if fault == "busy" or (fault == "busy at first" and len(self.server.requests) < 3):
            self.send_error((429, 503)[len(self.server.requests) % 2])
            return
        asked = "" if fault == "cut" else self.headers.get("Range", "")
        start = int(asked.removeprefix("bytes=").rstrip("-") or 0)
        self.server.starts.append(start)
        body = STOCK[name][start:]
        self.send_response((206 if body else 416) if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if fault in ("cut", "stalled"):
            body = body[: len(body) // 2]
        if fault == "flaky":
            body = body[:300_000]
        self.wfile.write(b"x" * len(body) if fault == "corrupt" else body)
        if fault == "stalled":
            self.server.closing.wait(30)

    def log_message(self, *_):
        pass
