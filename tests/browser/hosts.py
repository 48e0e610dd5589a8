"""The two ways to serve the page. Each can be stopped, and started again at the same address."""

import json
import os
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

SUB_PATH = "/some/folder/"


def binary():
    return str(Path(os.environ["CLAUSOKU"]).resolve())


class PlainFiles(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        name = urlsplit(path).path
        return os.path.join(os.environ["CLAUSOKU_PAGE"], name[len(SUB_PATH) :]) if name.startswith(SUB_PATH) else ""

    def log_message(self, *_):
        pass


class StaticHost:
    is_native = False

    def __init__(self):
        self.port = 0
        self.start()

    def start(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), PlainFiles)
        self.port = self.server.server_port
        self.address = f"http://127.0.0.1:{self.port}{SUB_PATH}"
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()


class NativeHost:
    is_native = True

    def __init__(self):
        self.port = 0
        self.start()

    def start(self):
        command = [binary(), "serve", "--port", str(self.port), "--no-open", "--json"]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE)
        self.address = json.loads(self.server.stdout.readline())["address"]
        self.port = urlsplit(self.address).port

    def close(self):
        self.server.kill()
        self.server.communicate()
