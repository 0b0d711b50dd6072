"""Nothing restricted or withdrawn reaches the site, a tool or a pool."""

import json
import random
import shutil
import subprocess
import unicodedata

import pytest
from archives import contents_of, write
from files import pdf, placed, text_as_pdf, zipped

import liquet
from liquet.archive.agents.site import build_site
from liquet.archive.agents.tools import Tools
from liquet.archive.files.frontmatter import edited
from liquet.archive.searching.check_payload import faults
from liquet.archive.snapshot import Snapshot
from liquet.archive.writing import curate
from liquet.archive.writing.add import Choices, Source, add
from liquet.archive.writing.catalogue import Catalogue
from liquet.errors import LiquetError
from liquet.evaluation.pools.generate import generate

OPEN = "The harbour office at Lanternwick collects the mooring dues on the first day of every quarter."
SECRET = "The harbour office paid the informer known as Quillfeather for reports about the night ferry."


@pytest.fixture
def root(tmp_path):
    write(tmp_path / "archive", "notice", OPEN)
    return tmp_path / "archive"


def chapters(**openings):
    filler = "Item {} of the ledger for the {} records that the tide rose and fell as the tables had foretold."
    parts = (
        [f"Chapter {at} {heading}", "", opening, "", *(filler.format(each, heading) for each in range(115)), ""]
        for at, (heading, opening) in enumerate(openings.items(), 1)
    )
    return "\n".join(line for part in parts for line in part)


def put(root, name, content, catalogue=None):
    path = root.parent / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    (root.parent / "catalogue.csv").write_text(catalogue or "file\n")
    [outcome] = add(root, [Source(path)], Choices(catalogue=Catalogue(root.parent / "catalogue.csv", [path])))
    return outcome


def restrict(root, name):
    path = root / f"{name}.md"
    path.write_text(edited(path.read_text(), {"x-liquet-access": "restricted"}))


def holding(root, words):
    return [name for name in Snapshot(root).profiles if words in (root / f"{name}.md").read_text()]


def published(root):
    """Everything that the public can get, in lower case."""
    archive, site = liquet.Archive(root), root.parent / "site"
    tools, whole = Tools(archive), Snapshot(root)
    build_site(whole.public, site)
    given = [tools.read_index(), tools.list_works(), tools.list_authors(), tools.search_corpus("harbour office ferry")]
    given += [tools.verify_answer(f'"{SECRET.replace("Quillfeather", "nobody")}"'), generate(whole.public, 50, 0)]
    for name in whole.profiles:
        for tool in (tools.get_work_metadata, tools.read_clean_content, tools.find_related):
            try:
                given.append(tool(name))
            except LiquetError as error:
                given.append(str(error).replace(name, "", 1))
    return repr([given, contents_of(site)]).lower()


def originals(root):
    build_site(Snapshot(root).public, site := root.parent / "site")
    return sorted(each.name for each in site.rglob("*.pdf"))


@pytest.mark.parametrize(
    "head",
    [
        *(f"---\n{key}: restricted\n---" for key in ("X-Liquet-Access", "x_liquet_access", "x-liqet-acess", "access")),
        *(
            f"---\nx-liquet-access: {value}\n---"
            for value in ("restriced", "private", "", "[public, restricted]", "no")
        ),
        "---\nx-liquet: {access: restricted}\n---",
        "---\nrestricted: true\n---",
        "---\nx-liquet-access:restricted\n---",
        "---\nx-liquet-access: restricted\nx-liquet-access: public\n---",
        "---\ntitle: [broken\n---",
        "---\ndescription: |\n  A report.\n  x-liquet-access: restricted\n---",
        "---\ntitle: Report\n---\nx-liquet-access: restricted",
        "—\nx-liquet-access: restricted\n—",
        '+++\nx-liquet-access = "restricted"\n+++',
        "---\nstatus: withdrawn\n---",
    ],
)
def test_a_slip_never_publishes_and_nor_does_a_move_that_mends_it(root, head):
    (root / "report.md").write_text(f"{head}\n\n{SECRET}\n")
    assert "quillfeather" not in (public := published(root)) and "lanternwick" in public
    curate.move(root, "report", "moved")
    assert "quillfeather" not in published(root)


@pytest.mark.parametrize(
    "keys", [{"tags": ["restricted"]}, {"title": "Restricted"}, {"accessed": "2020"}, {"x_liquet_access": "Public"}]
)
def test_what_is_no_restriction_is_published(root, keys):
    write(root, "guide", f"{SECRET}\n\n```yaml\nx-liquet-access: restricted\n```", **keys)
    assert "quillfeather" in published(root)


def test_a_public_search_is_what_it_would_be_without_the_restricted_documents(root):
    write(root, "ferry", "The night ferry leaves the harbour at ten.")
    alone = liquet.Archive(root).search("informer and night ferry", ledger=True)
    write(root, "report", SECRET, x_liquet_access="restricted")
    public = liquet.Archive(root, public=True).search("informer and night ferry", ledger=True)
    assert [public[key] for key in ("confidence", "excerpts", "ledger")] == [
        alone[key] for key in ("confidence", "excerpts", "ledger")
    ]
    assert (public["withheld_by_rule"]["excluded"], faults(public, Snapshot(root))) == (1, [])
    assert liquet.Archive(root).search("informer and night ferry")["excerpts"][0]["restricted"]


def test_a_restricted_person_ties_no_name_to_another(root):
    write(
        root,
        "people/thorne",
        "",
        type="Person",
        title="Agnes Thorne",
        aliases=["Old Mariner"],
        x_liquet_access="restricted",
    )
    write(root, "tides", "The tides follow the moon.", authors=[{"name": "Old Mariner", "id": "people/thorne"}])
    write(
        root,
        "gulls",
        "The gulls follow the boats.",
        authors=[{"id": "thorne"}],
        sources=[{"resource": "people/thorne.md"}],
    )
    tools = Tools(liquet.Archive(root))
    assert [tools.list_works(author=each)["total"] for each in ("Old Mariner", "Agnes Thorne", "people/thorne")] == [
        1,
        0,
        0,
    ]
    assert "thorne" not in published(root)


@pytest.mark.parametrize("close", [restrict, lambda root, name: curate.withdraw(root, name, "A name", "Ann"), None])
def test_an_original_is_published_only_while_all_its_parts_are(root, close):
    put(root, "report.pdf", text_as_pdf(chapters(Dues=OPEN, Payments=SECRET)))
    put(root, "other.pdf", text_as_pdf("The breakwater was mended in the spring."))
    assert originals(root) == ["other.pdf", "report.pdf"]
    [part] = holding(root, "Quillfeather")
    curate.move(root, part, "elsewhere")
    close(root, "elsewhere") if close else (root / "elsewhere.md").unlink()
    assert originals(root) == ["other.pdf"]


def test_one_restricted_file_of_a_zip_holds_back_only_its_own_original(root):
    put(root, "box.zip", zipped({"a.pdf": text_as_pdf("The breakwater was mended."), "b.pdf": text_as_pdf(SECRET)}))
    restrict(root, "box/b")
    assert originals(root) == ["a.pdf"]


def test_words_under_a_box_are_not_published_whoever_added_the_file(root):
    def page(canvas):
        placed((50, 8, "Report of the harbour master."), (50, 10, "Quillfeather"))(canvas)
        canvas.rect(48, 666, 90, 14, fill=1)

    outcome = put(root, "report.pdf", pdf(page))
    assert "redaction" in outcome.warnings[0] and (originals(root), holding(root, "Quillfeather")) == ([], [])
    path = root / "report.md"  # as release 0.1.0 wrote it
    as_before = edited(path.read_text(), {"x-liquet-original-holds": None}).replace("  documents: 1\n", "")
    path.write_text(as_before.replace("█", "Quillfeather"))
    write(root, "by-hand", "A summary.", resource="report.pdf", x_liquet_tier="B")
    assert "quillfeather" not in published(root) and originals(root) == []
    assert put(root, "report.pdf", pdf(page)).what == "updated"
    assert "harbour master" in (public := published(root)) and "quillfeather" not in public


@pytest.mark.parametrize("close", [restrict, lambda root, name: curate.withdraw(root, name, "A name", "Ann")])
@pytest.mark.parametrize(
    ("name", "again"),
    [
        ("report.txt", chapters(Dues=OPEN, Outgoings=SECRET)),
        ("report.txt", chapters(Dues=f"{OPEN} {SECRET}", Payments="Nothing was paid.")),
        ("report.txt", chapters(Dues=OPEN, Rewritten="Quillfeather again.")),
        ("backup/copy.pdf", text_as_pdf(chapters(Dues=OPEN, Payments=SECRET))),
        ("excerpt.txt", SECRET),
    ],
    ids=["heading", "moved", "rewritten", "another format", "excerpt"],
)
def test_what_is_closed_stays_so_when_it_is_added_again(root, close, name, again):
    put(root, "report.txt", chapters(Dues=OPEN, Payments=SECRET))
    close(root, *holding(root, "Quillfeather"))
    assert put(root, name, again, f"file,access\n{name},public\n").what != "failed"
    assert "quillfeather" not in published(root) and originals(root) == []


def test_the_open_parts_stay_open_and_a_curator_can_release_a_copy(root):
    put(root, "report.txt", chapters(Dues="The buoys were painted.", Payments=SECRET))
    restrict(root, *holding(root, "Quillfeather"))
    put(root, "report.txt", chapters(Dues="The buoys were tarred.", Payments=SECRET))
    assert "buoys were tarred" in published(root)
    put(root, "excerpt.txt", SECRET)
    (path := root / "excerpt.md").write_text(path.read_text().replace("access: restricted", "access: public"))
    assert "quillfeather" in published(root)


def test_an_unrelated_file_of_the_same_name_replaces_nothing(root):
    put(root, "scan.txt", SECRET, "file,authors\nscan.txt,Agnes Thorne\n")
    [profile] = put(root, "scan.txt", "Knead rye flour with caraway, and bake for fifty minutes.").profiles
    assert (profile.id, profile.authors, holding(root, "Quillfeather")) == ("scan-2", (), ["scan"])
    [profile] = put(root, "scan.txt", SECRET.replace("night", "day")).profiles
    assert (profile.id, profile.authors[0][0], holding(root, "caraway")) == ("scan", "Agnes Thorne", ["scan-2"])


@pytest.mark.parametrize(
    "catalogue",
    [
        "file,access\nrésumé.txt,restricted\n",
        "file,access\nresume.txt,restricted\n",
        "file,acess\nrésumé.txt,restricted\n",
        "file,status\nrésumé.txt,Restricted\n",
        "file,access\nrésumé.txt,public\nrésumé,restricted\n",
    ],
)
def test_a_catalogue_that_means_to_restrict_never_publishes(root, catalogue):
    try:
        put(root, unicodedata.normalize("NFD", "résumé.txt"), SECRET, catalogue)
    except LiquetError as error:
        assert "access" in str(error)
    assert "quillfeather" not in published(root)


@pytest.mark.parametrize("seed", range(6))
def test_no_sequence_of_changes_leaks_a_word_or_loses_an_original(root, seed):
    chance, closed, kept = random.Random(seed), set(), set()
    words = ["".join(chance.choices("bcdfghjklmnpqrstvwxz", k=9)) for _ in range(40)]
    files = {f"{name}.html": words.pop() for name in "abc"}

    def words_in(name):
        return {
            each
            for each in json.dumps(Snapshot(root).page(name).body).replace(".", " ").split()
            if len(each) == 9 and not set(each) & set("aeiou")
        }

    for step in range(14):
        standing = [each.id for each in Snapshot(root).profiles.values() if each.source and not each.withdrawn]
        action = chance.choice(["add", "add", "copy", "move", "restrict", "withdraw", "promote"]) if standing else "add"
        name, file = chance.choice(standing or [""]), chance.choice(list(files))
        if action in ("add", "copy"):
            text = f"<p>The informer known as {files[file]} reported on the ferry.</p>" + " " * step
            outcome = put(root, f"copy{step}.html" if action == "copy" else file, text)
            kept |= {text.encode()} if outcome.what in ("added", "updated") else set()
        elif action == "move":
            curate.move(root, name, f"moved/{step}")
        elif action == "promote":
            curate.promote(root, name, Snapshot(root).page(name).body.replace(" on ", " upon "), "Ann")
        else:
            closed |= words_in(name)
            restrict(root, name) if action == "restrict" else curate.withdraw(root, name, "A name", "Ann")
        if closed and step % 2:
            public = published(root)
            assert not [each for each in closed if each in public]
    assert kept <= set(contents_of(root).values())
    shutil.rmtree(root)


def test_a_copy_that_a_person_made_is_restricted_too(pytestconfig, tmp_path, run):
    archive = shutil.copytree(pytestconfig.rootpath / "examples/saltmere/archive", tmp_path / "harbour")
    secret = (archive / "minutes/1962-staff.md").read_text("utf-8")
    (archive / "minutes/copy.md").write_text(secret.split("---", 2)[2], "utf-8")
    question = max(secret.splitlines(), key=len)
    for public, delivered in (([], True), (["--public"], False)):
        assert ("minutes/copy" in run("archive", "search", archive, question, *public).stdout) is delivered


def test_a_scans_own_ocr_is_not_promoted_while_a_word_looks_misread(pytestconfig, tmp_path, run):
    archive = shutil.copytree(pytestconfig.rootpath / "examples/saltmere/archive", tmp_path / "harbour")
    done = run(
        "archive", "promote", archive, "newsletters/1959-03", archive / "newsletters/1959-03.ocr.txt", "--by=Ann"
    )
    assert (done.returncode, "“tbe”" in done.stderr) == (2, True)


def test_a_copy_that_comes_after_a_restricted_document_was_withdrawn_is_restricted(root):
    write(root, "minutes", SECRET, x_liquet_access="restricted")
    curate.withdraw(root, "minutes", "A name", "Ann")
    write(root, "copy", SECRET)
    assert "quillfeather" not in published(root)


def test_what_is_put_aside_is_kept_from_git_and_from_other_users(root, needs):
    write(root, "minutes", SECRET)
    (earlier := root / ".liquet/replaced/earlier").mkdir(parents=True)
    curate.withdraw(root, "minutes", "A name", "Ann")
    [kept] = root.glob(".liquet/replaced/*/minutes.md.txt")
    assert "Quillfeather" in kept.read_text() and [e.stat().st_mode & 0o77 for e in (kept.parent, earlier)] == [0, 0]
    needs("git")
    subprocess.run(["git", "init", "-q"], cwd=root, check=True)
    offered = subprocess.check_output(["git", "status", "--short", "-uall"], cwd=root, text=True)
    assert "minutes.md" in offered and ".liquet" not in offered


def test_a_file_keeps_its_permissions_through_a_change(root):
    write(root, "minutes", SECRET).chmod(0o600)
    curate.promote(root, "minutes", SECRET.replace("night", "day"), "Ann")
    curate.move(root, "minutes", "staff/minutes")
    assert (root / "staff/minutes.md").stat().st_mode & 0o777 == 0o600


def test_a_withdrawn_text_leaves_even_a_large_search_index(root, home, monkeypatch):
    monkeypatch.setattr("liquet.archive.indexing.updating._SMALL", 0)
    for at in range(8):
        write(root, f"notice-{at}", OPEN)
    write(root, "minutes", SECRET)
    Snapshot(root)
    assert b"Quillfeather" in b"".join(contents_of(home).values())
    curate.withdraw(root, "minutes", "A name", "Ann")
    assert b"Quillfeather" not in b"".join(contents_of(home).values())
