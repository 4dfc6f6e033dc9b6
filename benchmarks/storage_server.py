"""The Cloud Storage emulator on loopback, made to serve many requests at once, to count them, and to wait."""

import io
import json
import logging
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import ThreadingHTTPServer
from unittest import mock

from gcp_storage_emulator import server as emulator
from gcp_storage_emulator.handlers.buckets import create_bucket
from gcp_storage_emulator.storage import Storage

_read_data = emulator._read_data
logging.getLogger("gcp_storage_emulator").setLevel(logging.CRITICAL)  # it takes each 404 for an error


class Server(ThreadingHTTPServer):
    """Holds `gs://bucket` in memory."""

    request_queue_size = 256

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.delay = 0.0
        self.requests: Counter[str] = Counter()
        self.lock = threading.Lock()
        self.storage = Storage(use_memory_fs=True)
        self.storage._write_config_to_file = lambda: None  # it would save all its metadata at each write
        create_bucket("bucket", self.storage)

    def send(self, handler: "_Handler", kind: str, reply: bytes) -> None:
        time.sleep(self.delay)
        handler.wfile.write(reply)


class _Handler(emulator.RequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, request, address, server: Server) -> None:
        with suppress(ConnectionError):  # a worker's connections end with it
            super().__init__(server.storage, request, address, server)

    def answer(self) -> None:
        kind, streams = _kind(self.command, self.path), (self.rfile, self.wfile)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.rfile, self.wfile = io.BytesIO(body), (reply := io.BytesIO())
        with self.server.lock, mock.patch.object(emulator, "_read_data", _quickly):
            self.server.requests[kind] += 1
            emulator.Router(self).handle(self.command)
        self.rfile, self.wfile = streams
        self.server.send(self, kind, reply.getvalue())

    do_GET = do_POST = do_PUT = do_DELETE = answer  # noqa: N815


def _kind(method: str, path: str) -> str:
    if method == "GET":
        return "read" if "alt=media" in path else "list" if path.partition("?")[0].endswith("/o") else "stat"
    return "delete" if method == "DELETE" else "copy" if "/rewriteTo/" in path else "write"


def _quickly(handler: _Handler, query: dict) -> object:
    """The emulator parses an upload as mail, which is slow enough to hide the waits that are measured."""
    if not (boundary := handler.headers.get_param("boundary")):
        return _read_data(handler, query)
    parts = handler.rfile.read().split(f"\r\n--{boundary}".encode())
    (_, meta), (header, content) = (part.split(b"\r\n\r\n", 1) for part in parts[:2])
    return {"meta": json.loads(meta), "content": content, "content-type": header.split()[-1].decode()}


@contextmanager
def serving() -> Iterator[Server]:
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
