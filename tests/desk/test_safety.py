import email
import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPResponse

import pytest
from desks import PASSWORD, Desk, serving

from liquet import limits
from liquet.desk import accounts
from liquet.desk.storage.database import Database
from liquet.web import peers

NOBODY = 65534
CHANGES_NOTHING = ("/suggest", "/what-if", "/letter/email", "/letter/form", "/decision/draft", "/verify")


@pytest.fixture
def staffed(desk):
    with desk.database.writing() as connection:
        for role in ("admin", "reviewer", "viewer"):
            accounts.add(connection, "set-up", role, role, PASSWORD)
    return desk


def as_(desk, name):
    with desk.database.writing() as connection:
        return desk.client(headers={"Authorization": f"Bearer {accounts.make_token(connection, name, name, 'test')}"})


def sign_in(client, name, password=PASSWORD):
    return client.post("/api/v1/session", json={"name": name, "password": password})


def routes(paths):
    return [(method.upper(), re.sub(r"{\w+}", "1", path)) for path, methods in paths.items() for method in methods]


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:8450", 200), ("127.0.0.1", 200), ("[::1]:1", 200), ("desk.example", 400), ("localhost.example", 400)],
)
def test_only_its_own_host_names_are_answered(lone_desk, host, status):
    assert lone_desk.http.get("/", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    "headers", [{"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"}, {"Origin": "http://localhost:1"}]
)
def test_another_sites_page_changes_nothing(lone_desk, headers):
    lone_desk.call("POST", "examples", 403, headers=headers)
    assert lone_desk.names() == []


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="only root can connect as another user")
def test_a_desk_with_no_accounts_refuses_the_computers_other_users(new_url):
    def ask_as(user, headers="", family=socket.AF_INET):
        os.seteuid(user)  # a socket belongs to whoever made it
        try:
            connection = stack.enter_context(socket.socket(family))
        finally:
            os.seteuid(0)
        connection.connect(("::ffff:" * (family == socket.AF_INET6) + "127.0.0.1", http.base_url.port))
        connection.sendall(f"GET /api/v1/cases HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n".encode())
        (response := HTTPResponse(connection)).begin()
        return response.status, response.read().decode(), connection.getsockname()[1]

    with serving(url := new_url("sqlite"), "--jobs", 1) as (_, http), ExitStack() as stack:
        status, _, own_port = ask_as(0)
        assert status == ask_as(0, "X-Forwarded-For: 192.0.2.1\r\n")[0] == 200
        assert not socket.has_dualstack_ipv6() or ask_as(0, family=socket.AF_INET6)[0] == 200
        status, said, _ = ask_as(NOBODY)
        assert (status, "liquet desk add-user" in said) == (403, True)
        assert ask_as(NOBODY, f"X-Forwarded-For: 127.0.0.1:{own_port}\r\n")[0] == 403
        with closing(Database(url)) as database, database.writing() as connection:
            accounts.add(connection, "set-up", "bo", "admin", PASSWORD)
            token = accounts.make_token(connection, "bo", "bo", "test")
        assert ask_as(NOBODY, f"Authorization: Bearer {token}\r\n")[0] == 200


@pytest.fixture
def ends():
    """A client's socket, its address and the server's."""
    with socket.create_server(("127.0.0.1", 0)) as server, socket.create_connection(server.getsockname()) as client:
        accepted, peer = server.accept()
        with accepted:
            yield client, peer, server.getsockname()


@pytest.mark.parametrize("tables", [peers._TABLES, ()], ids=["as here", "as on macOS and Windows"])
def test_a_connection_that_was_closed_is_nobodys(ends, tables, monkeypatch):
    monkeypatch.setattr(peers, "_TABLES", tables)
    client, peer, server = ends
    assert peers.is_own(peer, server)
    client.close()
    assert not peers.is_own(peer, server)


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="only root can connect as another user")
@pytest.mark.parametrize(("user", "is_own"), [(0, True), (NOBODY, False)])
def test_with_no_tables_a_connection_belongs_to_the_user_of_its_process(user, is_own, monkeypatch):
    monkeypatch.setattr(peers, "_TABLES", ())
    with socket.create_server(("127.0.0.1", 0)) as server:
        line = ["bash", "-c", f"read < /dev/tcp/127.0.0.1/{server.getsockname()[1]}"]
        with subprocess.Popen(line, user=user, cwd="/"):
            accepted, peer = server.accept()
            with accepted:
                assert peers.is_own(peer, server.getsockname()) == is_own


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="it needs a socket of root's")
def test_under_wsl_roots_connection_may_be_any_windows_users(ends, monkeypatch):
    monkeypatch.setattr(peers.platform, "release", lambda: "6.6.87.2-microsoft-standard-WSL2")
    assert not peers.is_own(*ends[1:])


def test_every_page_has_a_strict_policy_and_loads_nothing_from_elsewhere(lone_desk):
    case = f"/cases/{lone_desk.open()}"
    for path in ("/", case, f"{case}/letter", f"{case}/history", "/schedules", "/schedules/1", "/admin", "/account"):
        page = lone_desk.http.get(path)
        policy = page.headers["content-security-policy"]
        assert (page.status_code, policy.startswith("default-src 'none'"), "unsafe" in policy) == (200, True, False)
        assert not re.search(r'(?:src|href)="(?:\w+:)?//', page.text)


def test_an_original_is_never_shown_as_a_page(lone_desk):
    number = lone_desk.open("<html><p>A sample.</p><script>1</script>", "page.html")
    headers = lone_desk.get(f"cases/{number}/files/1").headers
    assert headers["content-disposition"].startswith("attachment") and "html" not in headers["content-type"]


def test_requests_past_a_limit_are_refused(lone_desk, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", limits.MB)
    sent = {"data": {"schedule": "northgate"}, "files": {"files": ("big.txt", b"x" * limits.MB)}}
    assert "limit of 1 MB" in lone_desk.call("POST", "cases", 413, **sent)["error"]
    undeclared = iter([b" " * limits.MB, b"{}"])
    lone_desk.call("POST", "session", 413, content=undeclared, headers={"Content-Type": "application/json"})
    assert lone_desk.names() == []


@pytest.mark.parametrize("arguments", [("--host", "0.0.0.0"), ("--allow-host", "desk.example")])
def test_a_desk_that_others_can_reach_needs_accounts(run, tmp_path, arguments):
    done = run("serve", *arguments, env=os.environ | {"LIQUET_HOME": str(tmp_path)}, timeout=60)
    assert (done.returncode, "needs accounts" in done.stderr) == (2, True)


def test_every_route_needs_an_account_and_a_viewer_changes_nothing(staffed):
    viewer = as_(staffed, "viewer")
    every = routes(viewer.get("/api/v1/openapi.json").json()["paths"])
    assert len(every) > 40
    for method, path in (each for each in every if not each[1].endswith("/session")):
        assert staffed.http.request(method, path).status_code == 401, path
        if method != "GET" and not path.endswith(CHANGES_NOTHING) and "/me/" not in path:
            assert viewer.request(method, path).status_code == 403, path
    assert staffed.http.get("/cases/1").headers["location"] == "/sign-in?next=/cases/1"


def test_a_reviewer_works_under_their_name_and_is_no_admin(staffed):
    staffed.http = as_(staffed, "reviewer")
    number = staffed.open()
    assert staffed.change(number, "confirm")["record"]["confirmed"]["by"] == "reviewer"
    for method, path in [
        ("DELETE", f"cases/{number}?reason=x"),
        ("GET", "backup"),
        ("GET", "log"),
        ("GET", "accounts"),
    ]:
        staffed.call(method, path, 403)


def test_no_secret_is_stored_and_a_disabled_account_is_out_at_once(staffed):
    admin, client = as_(staffed, "admin"), staffed.client(headers={"Sec-Fetch-Site": "same-origin"})
    assert "HttpOnly" in sign_in(client, "Reviewer").headers["set-cookie"]
    token = client.post("/api/v1/me/tokens", json={"label": "script"}).json()["token"]
    with staffed.database.reading() as connection:
        stored = str([connection.exec_driver_sql(f"SELECT * FROM {e}").all() for e in ("users", "tokens", "events")])
    assert "$argon2id$" in stored and PASSWORD not in stored and token not in stored
    assert admin.patch("/api/v1/accounts/reviewer", json={"disabled": True}).status_code == 204
    assert client.get("/api/v1/me").status_code == 401
    staffed.call("GET", "me", 401, headers={"Authorization": f"Bearer {token}"})
    assert admin.patch("/api/v1/accounts/admin", json={"role": "viewer"}).status_code == 422


def test_sign_in_is_throttled_and_does_not_say_who_exists(staffed):
    unknown = sign_in(staffed.http, "nobody").json()
    assert [sign_in(staffed.http, "admin", "wrong").json() for _ in range(5)] == [unknown] * 5
    assert sign_in(staffed.http, "admin").status_code == 429
    assert sign_in(staffed.http, "viewer").status_code == 204


def test_accounts_from_the_command_line(run, new_url):
    url = new_url("sqlite")
    options = {"env": os.environ | {"LIQUET_DATABASE_URL": url}}
    assert "12 characters" in run("desk", "add-user", "ann", "--role", "admin", input="short\n", **options).stderr
    assert run("desk", "add-user", "ann", "--role", "admin", input=f"{PASSWORD}\n", **options).returncode == 0
    headers = {"Authorization": f"Bearer {run('desk', 'token', 'ann', **options).stdout.strip()}"}
    assert Desk(url).call("GET", "me", headers=headers)["role"] == "admin"


def test_a_files_name_adds_no_header_to_the_draft(lone_desk):
    case = lone_desk.open(name="=?utf-8?q?a=0D=0ABcc:_spy@example.invalid?=.txt")
    draft = email.message_from_bytes(lone_desk.call("POST", f"cases/{case}/letter/email", json={"text": "Hi"}).content)
    assert "spy" in draft["Subject"] and "Bcc" not in draft
