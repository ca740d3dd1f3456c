"""A chat endpoint on this machine that replies as a test says."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# The shipped parser can make no plan of these words.
OBSCURE = "Varnish the red block."
MEANT = "place 1 blue above the red"


def completion(text, finish_reason="stop", **more):
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return {"choices": [choice], **more}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({"path": self.path, "headers": dict(self.headers), **body})
        reply = self.server.reply
        reply = reply(body) if callable(reply) else reply
        status, reply = reply if isinstance(reply, tuple) else (200, reply)
        reply = completion(reply) if isinstance(reply, str) else reply
        with suppress(OSError):  # The client has given up.
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.writelines([json.dumps(reply).encode()] if type(reply) is dict else reply)

    def log_message(self, *_):
        pass


@contextmanager
def serving(reply=MEANT):
    """`reply` is a text, a body or its chunks, any of them after a status, or a function."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.reply, server.requests, server.released = reply, [], threading.Event()
    server.settings = {"llm_url": f"http://127.0.0.1:{server.server_port}/v1", "llm_model": "m"}
    server.flags = [f"--{k.replace('_', '-')}={v}" for k, v in server.settings.items()]
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield server
    finally:
        server.released.set()
        server.shutdown()
        server.server_close()
