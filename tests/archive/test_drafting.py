"""An agent drafts a schedule through a real MCP client, and Liquet checks it."""

import os
import re
import sys

import anyio
import pytest
from mcp import Client, MCPError, StdioServerParameters

import liquet
from liquet.archive.agents.tools import PAGE
from liquet.archive.snapshot import Snapshot
from liquet.mcp.authoring import Authoring

BYELAWS, RESTRICTED = "rules/harbour-byelaws", "minutes/1962-staff"
DRAFT = """\
format: 1
id: dues
authority: The byelaws.
omits: [{omits}]
facts:
  length: {{type: number, unit: ft, label: Length}}
exemptions:
  - id: FISHING
    conditions:
      - {{id: small, source: {source}, fact: length, {test}}}
"""


async def drafting(server, secret):
    async with Client(server) as client:

        async def call(tool, **arguments):
            return (await client.call_tool(tool, arguments)).structured_content

        assert [each.name for each in (await client.list_prompts()).prompts] == ["draft_schedule"]
        prompt = (await client.get_prompt("draft_schedule", {"document": BYELAWS})).messages[0].content.text
        source = re.search(r"\[(\S+)\] a fishing boat", prompt)[1]

        [error] = (await call("check_schedule", schedule=DRAFT.format(omits="", source=source, test="under: 3")))[
            "problems"
        ]
        assert (error["kind"], error["line"]) == ("error", 10) and "under: 3" in error["written"]
        checked = await call("check_schedule", schedule=DRAFT.format(omits="", source=source, test="less_than: 40"))
        wrong, *unaccounted = checked["problems"]
        assert not checked["ok"] and "less than 30 feet" in wrong["message"] and len(unaccounted) == 3
        draft = DRAFT.format(omits=", ".join(e["citation"] for e in unaccounted), source=source, test="less_than: 30")
        assert (await call("check_schedule", schedule=draft))["ok"]

        cases = "cases: [{name: On it, facts: {length: 30 ft}, expect: {FISHING: QUALIFIES}}]"
        failed, gap = (await call("test_schedule", schedule=draft, cases=cases))["problems"]
        assert "got FAILS" in failed["faults"][0] and gap["no_case_turns_on_its_being"] == ["MET"]
        [typo] = (await call("test_schedule", schedule=draft, cases=cases.replace("length", "lenght")))["problems"]
        assert typo["in"] == "cases" and 'Did you mean "length"' in typo["message"]

        texts = {"one": "Length: 20 ft", "two": "Length at the survey: 25 ft", "empty": ""}
        tried = await call("try_schedule", schedule=draft, texts=texts)
        assert tried["facts"][0]["statuses"]["stated"] == 1 and tried["failed"][0]["dossier"] == "empty"
        assert [(e["label"], e["resembles"], e["dossier"]) for e in tried["aliases"]] == [
            ("Length at the survey", "length", "two")
        ]

        hidden, absent = [
            await call("check_schedule", schedule=DRAFT.format(omits="", source=each, test="is: 3"))
            for each in (secret, secret.replace("staff", "stuff"))
        ]
        assert "no such document" in str(hidden) and str(hidden).replace("staff", "stuff") == str(absent)
        for document, why in ((RESTRICTED, "has no document"), ("newsletters/1959-03", "summary")):
            with pytest.raises(MCPError, match=why):
                await client.get_prompt("draft_schedule", {"document": document})


def test_from_the_prompt_to_a_draft_that_passes(saltmere):
    secret = f"{RESTRICTED}#{Snapshot(saltmere / 'archive').paragraphs(RESTRICTED)[0].anchor}"
    arguments = ["-m", "liquet", "mcp", str(saltmere / "archive")]
    anyio.run(drafting, StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ)), secret)


@pytest.fixture
def tools(folder):
    return Authoring(liquet.Archive(folder))


def test_the_prompts_own_example_is_a_schedule_that_passes_its_cases(tools):
    schedule, cases = re.findall(r"(?s)```yaml\n(.*?)```", tools.draft_schedule())
    [uncited] = tools.check_schedule(schedule)["problems"]
    assert "no source in the archive" in uncited["message"]
    tested = tools.test_schedule(schedule, cases)
    assert (tested["passed"], tested["failed"]) == (3, 0)


def test_no_file_is_opened(tools, northgate_file):
    with pytest.raises(liquet.LiquetError, match="no file"):
        tools.check_schedule(str(northgate_file))
    with_a_list = northgate_file.read_text().replace("lists:", f"lists:\n  outside: {{file: {northgate_file}}}", 1)
    assert "no file is opened" in tools.check_schedule(with_a_list)["problems"][0]["message"]
    dossier = northgate_file.parent / "dossiers/NG-003.txt"
    tried = tools.try_schedule(northgate_file.read_text(), {"path": str(dossier)})
    assert not any(each["statuses"]["stated"] for each in tried["facts"])


def test_many_problems_come_a_page_at_a_time(tools):
    draft = "format: 1\nid: x\nexemptions: []\nfacts:\n" + "".join(f"  f{n}: {{type: hue}}\n" for n in range(300))
    lines, offset = [], 0
    while offset is not None:
        page = tools.check_schedule(draft, offset)
        lines, offset = lines + [each["line"] for each in page["problems"]], page["next_offset"]
        assert len(str(page)) < 1.1 * PAGE
    assert lines == [3, *range(5, 305)]
