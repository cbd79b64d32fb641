"""A loopback server that hangs up, stalls or talks nonsense, by the name of the index. It prints its port."""

import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        if "/slow/" in self.path:
            time.sleep(10)
        elif "/nonsense/" in self.path:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"<html>Welcome</html>")


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
print(server.server_port, flush=True)
server.serve_forever()
