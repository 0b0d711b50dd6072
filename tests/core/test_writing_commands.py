"""Every command that writes gives whole files or none, and replaces only its own."""

import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest
from archives import contents_of
from click.testing import CliRunner

from liquet.cli import liquet
from liquet.errors import LiquetError

SCHEDULE = """format: 1
id: small
title: Small quantities
facts:
  quantity: {type: number, unit: kg, label: Annual quantity}
  named: {type: boolean}
exemptions:
  - {id: EX-01, title: Small, conditions: [{id: C1, text: It is small., fact: quantity, at_most: 100}]}
  - {id: EX-02, title: Other, conditions: [{id: C1, text: It is named., fact: named, is: true}]}
"""
DUES = "<p>Mooring dues at Lanternwick are payable within thirty days of the invoice.</p>"
SCREEN = "screen schedule.yaml dossiers --jobs 1"
TO_ONE_FILE = [
    f"{SCREEN} --format jsonl --out",
    "archive search archive dues --format json --out",
    "archive audit archive --format json --out",
    "archive measure archive gold.jsonl --format json --out",
    "archive pool archive --out",
    "archive pool archive --agent-copy",
    "archive grade archive pool.json run.json --format json --out",
    "eval report LAST_RUN --out",
    "learn set --reader text --out",
    "desk backup",
]
IN_OTHER_FORMS = [
    *(f"{SCREEN} --format {each} --out" for each in ("table", "json", "csv", "tsv", "parquet", "xlsx", "html")),
    "screen schedule.yaml dossiers/a.txt --out",
    "screen schedule.yaml dossiers --explain quantity --format table --out",
    "screen schedule.yaml dossiers --explain quantity --format json --out",
    "screen schedule.yaml --register register.csv --format csv --out",
    "archive search archive --questions gold.jsonl --out",
    *(each.replace("--format json ", "") for each in TO_ONE_FILE if "--format json " in each),
]
CHANGING = [
    "archive add archive inbox",
    "archive promote archive dues checked.txt --by Ann",
    "archive move archive dues old/dues",
    "archive withdraw archive dues --reason Superseded --by Ann",
    "archive dismiss archive FINDING --reason Later --by Ann",
    "archive site archive --out site",
    "archive skill --into skills",
    "schedule new mine",
    "eval generate schedule.yaml --count 2 --out set",
    "eval run set --reader text --out more-runs",
]


def do(line):
    return CliRunner().invoke(liquet, shlex.split(line), catch_exceptions=False)


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prepared")
    files = {"schedule.yaml": SCHEDULE, "inbox/dues.html": DUES, "checked.txt": "Dues are payable at once."}
    files |= {"dossiers/a.txt": "Annual quantity: 5 kg", "dossiers/b.txt": "Annual quantity: 500 kg"}
    files |= {"register.csv": "id,quantity\nr1,5\n", "archive/empty.md": "# Empty\n"}
    files["gold.jsonl"] = json.dumps({"id": "q", "question": "mooring dues", "gold": ["dues"]})
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("LIQUET_HOME", str(folder / ".home"))
        do("archive add archive inbox")
        do("archive site archive --out site")
        (folder / "archive/empty.md").write_text("# Still empty\n")
        do("archive pool archive --out pool.json")
        do("eval generate schedule.yaml --count 6 --out set")
        do("eval run set --reader text --out runs")
        CliRunner().invoke(liquet, ["desk", "add-user", "ann", "--role", "admin"], input="a long enough password")
    (folder / "inbox/dues.html").write_text(DUES.replace("thirty", "sixty"))
    pool_id = json.loads((folder / "pool.json").read_text())["pool_id"]
    (folder / "run.json").write_text(json.dumps({"pool_id": pool_id, "answers": []}))
    return folder


@pytest.fixture
def here(prepared, tmp_path, monkeypatch):
    monkeypatch.chdir(folder := shutil.copytree(prepared, tmp_path / "start"))
    monkeypatch.setenv("LIQUET_HOME", str(folder / ".home"))
    return folder


def filled_in(line, here):
    if line.startswith("learn"):
        pytest.importorskip("sklearn", reason="learning needs the learn extra")
    if "FINDING" in line:
        line = line.replace(
            "FINDING", json.loads(do("archive audit archive --format json").stdout)["findings"][0]["id"]
        )
    return line.replace("LAST_RUN", f"runs/{next((here / 'runs').iterdir()).name}")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork")
@pytest.mark.parametrize("line", [*(f"{each} written" for each in TO_ONE_FILE), *CHANGING])
def test_a_kill_or_a_full_disk_at_any_step_loses_nothing(here, root, line):
    driver = [sys.executable, root / "tests/interrupting.py", here, *shlex.split(filled_in(line, here))]
    settings = os.environ | {"LIQUET_HOME": str(here.with_name("work") / ".home"), "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(driver, capture_output=True, text=True, env=settings, check=False)
    assert not done.returncode, done.stderr[-500:]


@pytest.mark.parametrize("line", [*TO_ONE_FILE, *IN_OTHER_FORMS])
def test_a_command_replaces_its_own_output_and_no_other_file(here, line):
    line = filled_in(line, here)
    assert [do(f"{line} written").exit_code for _ in range(2)] == [0, 0]
    before = contents_of(here)
    for other in ("checked.txt", "schedule.yaml", "run.json", "archive/dues.md", "archive/dues.html", "site/dues.html"):
        with pytest.raises(LiquetError, match=r"already exists|an input|a part of"):
            do(f"{line} {other}")
    assert contents_of(here).keys() == before.keys()
    assert all((here / name).read_bytes() == data for name, data in before.items() if not name.startswith("."))


def test_no_output_becomes_a_document_of_the_archive(here):
    with pytest.raises(LiquetError, match="a part of"):
        do("archive search archive dues --out archive/found.md")


def test_a_site_is_rebuilt_around_its_owners_files(here):
    own = {".git/HEAD": "ref: main", "CNAME": "archive.example", "about.html": "<p>Ours</p>", "notes/plan.md": "Ours"}
    for name, text in own.items():
        (here / "site" / name).parent.mkdir(exist_ok=True)
        (here / "site" / name).write_text(text)
    (here / "archive/dues.md").unlink()
    do("archive site archive --out site")
    left = contents_of(here / "site")
    assert all(left[name] == text.encode() for name, text in own.items())
    assert not any(b"Lanternwick" in data for data in left.values())
    (here / "archive/about.md").write_text("A page that would take the owner's name.")
    with pytest.raises(LiquetError, match=r"about\.html already exists"):
        do("archive site archive --out site")
    assert contents_of(here / "site") == left
