"""An http input is one file, and a store's prefix needs no right to the rest. Every server is on loopback."""

import json
import os
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

pytest.importorskip("s3fs", reason="a URL needs the cluster extra")

PAGE = b'<html><p>Largest single shipment: 12 kg</p><a href="/filings/other.txt">More</a></html>'
LISTING = b"<ListBucketResult><Contents><Key>own/a.html</Key><Size>%d</Size></Contents></ListBucketResult>" % len(PAGE)


class Handler(BaseHTTPRequestHandler):
    """A web site under /filings, and a bucket of which only the prefix own/ is allowed."""

    protocol_version = "HTTP/1.1"

    def do_GET(self):
        path, query = urlsplit(self.path).path, parse_qs(urlsplit(self.path).query)
        self.server.asked.append((self.command, path))
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if path.startswith("/filings") or path == "/registry/own/a.html" or self.command == "PUT":
            status, body = 200, PAGE * (self.command != "PUT")
        elif query.get("prefix", [""])[0].startswith("own/"):
            status, body = 200, LISTING if query["prefix"] == ["own/"] else b"<ListBucketResult/>"
        elif path.startswith("/registry/own/"):
            status, body = 404, b"<Error><Code>NoSuchKey</Code></Error>"
        else:
            status, body = 403, b"<Error><Code>AccessDenied</Code></Error>"
        self.send_response(status)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body * (self.command != "HEAD"))

    do_HEAD = do_PUT = do_GET

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as made:
        made.asked, made.url = [], f"http://127.0.0.1:{made.server_port}"
        threading.Thread(target=made.serve_forever, args=(0.02,), daemon=True).start()
        yield made
        made.shutdown()


@pytest.mark.parametrize("path", ["/filings/", "/filings/a%20b.html?signature=secret"])
def test_a_page_is_read_and_its_links_are_not(server, run, northgate_file, path):
    done = run("screen", northgate_file, server.url + path, "--format", "json")
    assert "12 kg" in done.stdout and "secret" not in done.stdout
    assert json.loads(done.stdout)["dossier"] in ("filings", "a b")
    assert {each for _, each in server.asked} == {path.partition("?")[0]}


def test_a_prefix_is_read_and_written_by_one_who_may_list_nothing_else(server, run, northgate_file):
    keys = {"AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test", "AWS_DEFAULT_REGION": "us-east-1"}
    settings = os.environ | keys | {"AWS_ENDPOINT_URL": server.url, "AWS_EC2_METADATA_DISABLED": "true"}
    for prefix in ("s3://registry/own", "s3://registry/own/"):
        assert "12 kg" in run("screen", northgate_file, prefix, "--format", "jsonl", env=settings, timeout=60).stdout
    done = run("screen", northgate_file, prefix, "--out", "s3://registry/own/results.csv", env=settings, timeout=60)
    assert (done.returncode, server.asked[-1]) == (0, ("PUT", "/registry/own/results.csv")), done.stderr
