"""A plain web host for the phone's app, under a sub-path, that can be switched off."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Host:
    def __init__(self, folder):
        self._handler, self.port = partial(_Quiet, directory=folder.parent), 0
        self.start()
        self.link = f"http://localhost:{self.port}/{folder.name}/"

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), self._handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
