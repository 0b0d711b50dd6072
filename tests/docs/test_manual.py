"""The README and the manual: their commands run, and their names and links lead somewhere."""

import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from contextlib import ExitStack
from pathlib import Path

import click
import command_reference
import pytest
from desks import serving
from waiting import until

ROOT = Path(__file__).parents[2]
PAGES = {each: each.read_text("utf-8") for each in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
BLOCK = re.compile(r'(?ms)^```(\w+)(?: title="(.+?)")?\n(.*?)^```')
RUNNABLE = [page for page, text in PAGES.items() if re.search(r"(?m)^```(sh|console|python)$", text)]


class Terminal:
    """In a folder that has the examples, as the checkout does."""

    def __init__(self, folder, servers, needs):
        self.folder, self.servers, self.needs, self.desk = folder, servers, needs, None
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self.environment = os.environ | {"PATH": path, "LIQUET_HOME": str(folder / "home")}
        for each in ("examples", "cases"):
            (folder / each).symlink_to(ROOT / each)

    def type(self, line):
        match shlex.split(line, comments=True):
            case ["make", target]:  # CI runs these, and this test is part of one
                assert re.search(rf"(?m)^{target}:", (ROOT / "Makefile").read_text())
            case ["pip", "install", wanted]:
                extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
                assert set(re.findall(r"\w+", wanted)) <= extras.keys()
            case ["export", *settings]:
                self.environment |= dict(each.split("=", 1) for each in settings)
            case ["liquet", "serve", schedule]:
                url = f"sqlite:///{self.folder}/home/desk.sqlite"
                _, self.desk = self.servers.enter_context(serving(url, self.folder / schedule))
                assert self.desk.get("/").is_success
            case ["curl", *_]:
                self.needs("curl")
                until(lambda: not self.desk.get("/api/v1/progress").json()["queued"])
                line = line.replace("localhost:8450", f"127.0.0.1:{self.desk.base_url.port}")
                assert json.loads(self.run("bash", "-c", f"{line} --silent --fail-with-body --noproxy '*'"))
            case _:
                return self.run("bash", "-c", line)

    def run(self, *line):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        done = subprocess.run(line, cwd=self.folder, env=self.environment, check=False, **options)
        assert done.returncode == 0, f"{line[-1]}\n{done.stdout}"
        return done.stdout


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda each: each.name)
def test_a_page_runs_as_written(page, tmp_path, needs):
    program = ""
    with ExitStack() as servers:
        terminal = Terminal(tmp_path, servers, needs)
        for language, file, body in BLOCK.findall(PAGES[page]):
            if file:
                (tmp_path / file).write_text(body, "utf-8")
            elif language == "python":
                program += body
            elif language == "sh":
                for line in body.replace("\\\n", "").splitlines():
                    terminal.type(line)
            elif language == "console":
                for line, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", body):
                    printed = " ".join(terminal.type(line).split())
                    assert all(each == "..." or " ".join(each.split()) in printed for each in shown.splitlines())
        if program:
            terminal.run(sys.executable, "-c", program)


def test_every_command_and_option_that_is_named_exists():
    """This covers the lines that cannot be run here, such as those for a cluster."""
    commands = {each.command_path: each.command for each in command_reference.contexts()}
    options = {
        path: {"--help", *(name for each in command.params for name in [*each.opts, *each.secondary_opts])}
        for path, command in commands.items()
    }
    options["make bench"] = set(re.findall(r'add_argument\("(--[a-z-]+)"', (ROOT / "benchmarks/run.py").read_text()))
    for page, text in PAGES.items():
        inline = re.findall(r"`([^`]+)`", BLOCK.sub("", text))
        for line in [*inline, *(each for _, _, body in BLOCK.findall(text) for each in body.splitlines())]:
            named = set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", line))
            if found := re.match(r"liquet(?: [a-z][a-z-]*(?= |$))+", line):
                path = max((each for each in commands if f"{found[0]} ".startswith(f"{each} ")), key=len)
                assert path == found[0] or not isinstance(commands[path], click.Group), f"{page.name}: {line}"
                assert named <= options[path], f"{page.name}: {line}"
            elif line.startswith("--"):
                assert named <= set().union(*options.values()), f"{page.name}: {line}"


def test_every_link_leads_somewhere():
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            assert target.exists(), f"{page.name}: {file}"
            headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(target, ""))
            anchors = {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}
            assert not anchor or anchor in anchors, f"{page.name}: {file}#{anchor}"


def test_the_readme_leads_to_every_page():
    assert [each.name for each in PAGES if f"(docs/{each.name})" not in PAGES[ROOT / "README.md"]] == ["README.md"]


def test_the_command_reference_is_current():
    assert command_reference.page() == PAGES[command_reference.PAGE], "Run `make reference`."
