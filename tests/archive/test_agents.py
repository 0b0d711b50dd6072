"""The tools, the MCP server and the site."""

import json
import os
import re
import subprocess
import sys
from urllib.parse import unquote

import anyio
import httpx
import pytest
from archives import contents_of, write
from desks import FILING
from mcp import Client, StdioServerParameters
from starlette.responses import PlainTextResponse

import liquet
from liquet.archive.agents.calls import Toolbox
from liquet.archive.agents.tools import PAGE, Tools
from liquet.archive.writing import curate
from liquet.cli.mcp import mcp
from liquet.mcp.access import Access
from liquet.mcp.screening import screen_tool
from liquet.screening.options import Options

SCAN, BYELAWS = "newsletters/1959-03", "rules/harbour-byelaws"
TOKEN = "a-token-for-this-test"
SECRETS = ("Kittiwake", "night watchman", "Staff Matter")  # OCR text, and a restricted document


@pytest.fixture
def root(saltmere):
    return saltmere / "archive"


@pytest.fixture
def call(root):
    toolbox = Toolbox(Tools(liquet.Archive(root)).all)

    def called(tool, /, **arguments):
        try:
            result = toolbox.call(tool, arguments)
        except liquet.LiquetError as error:
            result = {"error": str(error)}
        shown = str(result).replace(str(arguments.get("query")), "")
        assert tool == "verify_answer" or not any(each in shown for each in SECRETS)
        return result

    return called


def test_tier_b_is_refused_with_what_there_really_is(call, root):
    write(root, "bare", "", x_liquet_tier="B")
    for tool in ("read_clean_content", "get_passage"):
        assert "summary, key points, article summaries" in call(tool, id=SCAN)["error"]
        assert "has only: its catalogue entry. No original" in call(tool, id="bare")["error"]
    about = call("get_work_metadata", id=SCAN)
    assert (
        about["resource"] == f"{SCAN}.png" and "gale" in about["summary"] and about["key_points"] and about["articles"]
    )
    assert call("search_corpus", query="Kittiwake")["excerpts"][0]["document"] == SCAN


def test_a_restricted_document_is_nowhere(call):
    assert "minutes" not in str([call("read_index"), call("list_works"), call("list_works", year=1962)])
    assert call("search_corpus", query="night watchman asleep")["finding"] == "not_found"
    assert "no document" in call("get_work_metadata", id="minutes/1962-staff")["error"]
    assert "minutes/1962-staff" not in call("read_clean_content", id="minutes/1962-staf")["error"]
    [quotation] = call("verify_answer", answer='"The trustees resolved to dismiss the night porter, who had"')[
        "quotations"
    ]
    assert "nearest" not in quotation


@pytest.mark.parametrize(
    "name", ["../questions", "/etc/passwd", f"{SCAN}.ocr.txt", "rules/../../pool", "a\0b", "index"]
)
def test_no_id_reaches_outside(call, name):
    for tool in ("get_work_metadata", "read_clean_content", "get_passage", "find_related"):
        assert "no document" in call(tool, id=name)["error"]
    assert "no folder" in call("read_index", folder=name)["error"]


def test_an_unknown_id_or_argument_gets_help(call):
    assert f"Near matches: {BYELAWS}" in call("read_clean_content", id="harbor-bylaws")["error"]
    assert "takes: id, offset" in call("read_clean_content", slug=BYELAWS)["error"]


def test_results_are_paged_and_bounded(call, root):
    texts = [f"Paragraph {at}. " + "word " * 100 + "end" for at in range(150)]
    write(root, "long", "\n\n".join([*texts, "x" * (PAGE + 5)]))
    read, offset = [], 0
    while offset is not None:
        page = call("read_clean_content", id="long", offset=offset)
        assert len(json.dumps(page)) < 1.2 * PAGE
        read, offset = read + page["passages"], page["next_offset"]
    assert [each["text"] for each in read[:-1]] == texts
    rest = call("get_passage", id=f"long#{read[-1]['anchor']}", start=read[-1]["next_start"], context=1)
    assert [each["text"] for each in rest["passages"]] == [texts[-1], "xxxxx"]


def test_authors_are_credited_or_only_mentioned(call):
    marrable, _, quill = call("list_authors")["authors"]
    assert (marrable["standing"], marrable["works_count"]) == ("credited", 3)
    assert (quill["standing"], quill["mentioned_in"]) == ("only mentioned", ["letters/dredging"])
    assert call("list_works", author="Captain Marrable")["total"] == 3
    assert call("list_works", author="Quill")["total"] == call("list_authors", name="Kittiwake")["total"] == 0


def test_related_documents_say_why(call):
    first = call("find_related", id="guidance/moorings")["related"][0]
    assert (first["id"], first["why"][:2]) == (BYELAWS, ["is linked from it", "shared tags"])


def test_screen_takes_text_and_facts_and_opens_no_file(northgate, northgate_file):
    screen = screen_tool([northgate], Options())
    assert screen("northgate", FILING)["claim"] is None
    record = screen(northgate_file.read_text(), FILING, {"end_user_declared": True})
    assert (record["claim"], record["reading"]["end_user_declared"]["attested"]["by"]) == ("EX-05", "the agent")
    with_a_list = f"{northgate_file.read_text()}".replace("lists:", f"lists:\n  outside: {{file: {northgate_file}}}", 1)
    for schedule in (str(northgate_file), with_a_list):
        with pytest.raises(liquet.LiquetError, match=r"no file"):
            screen(schedule, FILING)


async def session(server):
    async with Client(server) as client:
        tools = (await client.list_tools()).tools
        assert len(tools) == 13 and all(each.annotations.read_only_hint for each in tools)
        found = await client.call_tool("search_corpus", {"query": "When are dues payable?"})
        anchor = found.structured_content["excerpts"][0]["passages"][0]["anchor"]
        passage = await client.call_tool("get_passage", {"id": BYELAWS, "anchor": anchor})
        answer = f'"{passage.structured_content["passages"][0]["text"]}" [{BYELAWS}#{anchor}]'
        assert json.loads((await client.call_tool("verify_answer", {"answer": answer})).content[0].text)["ok"]
        refused = await client.call_tool("read_clean_content", {"id": SCAN})
        assert refused.is_error and "Tier B" in refused.content[0].text
        screened = await client.call_tool("screen", {"schedule": "uk-audit", "as_of": "2026-01-01"})
        assert screened.structured_content["questions"]


def test_a_real_session_over_stdio_is_logged_for_the_strict_score(root, saltmere, run, tmp_path):
    before, log = contents_of(root), tmp_path / "calls.jsonl"
    arguments = ["-m", "liquet", "mcp", str(root), "--log", str(log)]
    anyio.run(session, StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ)))
    assert contents_of(root) == before
    graded = run(
        "archive",
        "grade",
        root,
        saltmere / "pool.json",
        saltmere / "runs/careful.json",
        "--log",
        log,
        "--format",
        "json",
    )
    assert [each["id"] for each in json.loads(graded.stdout)["questions"] if each["strict"]] == ["dues", "silence"]


def test_a_real_session_over_http(root):
    line = [sys.executable, "-m", "liquet", "mcp", root, "--http", "--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            anyio.run(session, url)
            for headers in ({"Host": "elsewhere.example"}, {"Origin": "https://elsewhere.example"}):
                assert httpx.post(url, json={}, headers=headers, trust_env=False).status_code in (403, 421)
        finally:
            server.kill()


@pytest.mark.parametrize(
    ("token", "is_own", "sent", "status"),
    [
        ("", True, "", 200),
        ("", False, "Bearer ", 403),
        (TOKEN, False, f"Bearer {TOKEN}", 200),
        (TOKEN, True, "", 401),
        (TOKEN, True, f"Bearer {TOKEN[:-1]}", 401),
    ],
)
def test_http_answers_its_own_user_or_else_its_token(token, is_own, sent, status):
    async def ask():
        app = Access(token, lambda *_: is_own).guarding(PlainTextResponse("Dues"))
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
            return await client.post("http://localhost/mcp", headers={"Authorization": sent})

    reply = anyio.run(ask)
    assert (reply.status_code, reply.text == "Dues") == (status, status == 200)


@pytest.mark.parametrize("token", ["", "short"])
def test_a_server_for_other_computers_needs_a_token(root, monkeypatch, token):
    monkeypatch.setenv("LIQUET_MCP_TOKEN", token)
    monkeypatch.setattr("liquet.sockets.listen", lambda *_: pytest.fail("It would have listened."))
    with pytest.raises(liquet.LiquetError, match="Set LIQUET_MCP_TOKEN"):
        mcp.main([str(root), "--http", "--host", "harbour.invalid"], standalone_mode=False)


def test_the_site(root, run, tmp_path):
    write(
        root,
        "odd one",
        "<script>x()</script>\n\n[a](javascript:x()) [b](minutes/1962-staff.md) <img src=x> c",
        title="<b>",
    )
    curate.move(root, "letters/dredging", "letters/silt")
    curate.promote(
        root,
        "letters/silt",
        "The inner basin has lost five feet of water since the war, and the colliers now wait.",
        "Ann",
    )
    assert run("archive", "site", root, "--out", "site").returncode == 0
    files = {name: data.decode("latin-1") for name, data in contents_of(tmp_path / "site").items()}
    assert not any(each in text for text in files.values() for each in SECRETS)
    assert 'id="p-94cad8"' in files[f"{BYELAWS}.html"] and f"[{BYELAWS}#p-94cad8]" in files[f"{BYELAWS}.md"]
    assert "Tier B" in files[f"{SCAN}.html"] and 'id="p-' not in files[f"{SCAN}.html"] and f"{SCAN}.png" in files
    assert all(f'id="{each}"' in files["letters/dredging.html"] for each in ("p-90e5ff", "p-de5016"))
    assert not re.search('<script|<img|<b>|href="javascript|minutes/', files["odd one.html"])
    for name, text in files.items():
        links = re.findall(r'href="([^"#]+)' if name.endswith(".html") else r"\]\(([^)]+\.md)\)", text)
        assert all(
            (tmp_path / "site" / name).parent.joinpath(unquote(e)).exists() for e in links if "odd" not in name
        ), name
    assert f"({BYELAWS}.md)" in files["llms.txt"]

    curate.withdraw(root, SCAN, "A complaint.", "Ann")
    run("archive", "site", root, "--out", "site")
    assert (
        "A complaint" in (tmp_path / f"site/{SCAN}.html").read_text() and not (tmp_path / f"site/{SCAN}.png").exists()
    )
    assert [
        run("archive", "site", root, "--out", each).returncode for each in (root / "site", root.parent / "runs")
    ] == [2, 2]


def test_the_skill_names_every_state(root, run):
    run("archive", "skill", "--into", "skills")
    run("archive", "search", root, "dredging", "--out", "payload.json")
    assert run("archive", "check", "payload.json", "--skill", "skills/liquet-archive/SKILL.md").returncode == 0
