"""Servers on loopback. No test reaches any other address."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class QuietHandler(BaseHTTPRequestHandler):
    def reply(self, status, content, headers):
        with suppress(ConnectionError):  # Some tests make the client give up.
            self.send_response(status)
            for name, value in {"Content-Length": len(content), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


class LoopbackServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"
        self.requests = []
        self.connections = 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def verify_request(self, *_):
        self.connections += 1
        return True


class PageHandler(QuietHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        status, content, headers = self.server.pages.get(self.path, (404, b"", {}))
        self.reply(status, content() if callable(content) else content, headers)


class WebServer(LoopbackServer):
    def __init__(self):
        super().__init__(PageHandler)
        self.pages = {}

    def serve(self, path, content="", kind="text/html", status=200, **headers):
        """Returns the page's address."""
        body = content.encode() if isinstance(content, str) else content
        self.pages[path] = (status, body, {"Content-Type": kind} | {k.replace("_", "-"): v for k, v in headers.items()})
        return self.url + path
