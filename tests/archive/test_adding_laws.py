"""A law that `add` takes in keeps its numbering and its dates."""

import liquet
from liquet.archive.searching.check_payload import faults
from liquet.archive.snapshot import Snapshot
from liquet.archive.writing.add import Choices, Source, add
from liquet.archive.writing.catalogue import Catalogue
from liquet.archive.writing.divide import divide


def test_each_part_of_a_long_text_knows_the_headings_above_it(tmp_path):
    words = "A net is hauled before dusk. " * 400
    text = f"# Nets Act\n\n## Part 1\n\n{words}\n\n## Schedule 2\n\n### Forms\n\n{words}\n\n### Fees\n\n{words}"
    assert [each.under for each in divide(text)] == [(), ("Nets Act",), ("Nets Act", "Schedule 2")]
    (tmp_path / "act.md").write_text(text)
    [outcome] = add(tmp_path / "law", [Source(tmp_path / "act.md")], Choices())
    assert outcome.profiles[-1].under == ("Schedule 2",)  # of a law, only the numbered headings


def test_a_catalogue_dates_two_versions_and_the_payload_of_either_passes_its_check(tmp_path):
    files, root = [tmp_path / "old.md", tmp_path / "new.md"], tmp_path / "law"
    files[0].write_text("---\nstatus: deprecated\n---\nMooring dues are payable within thirty days.")
    files[1].write_text("Mooring dues are payable within sixty days.")
    (table := tmp_path / "list.csv").write_text(
        "file,in force from,version of\nold,2020-01-01,dues\nnew,2025-01-01,dues"
    )
    add(root, map(Source, files), Choices(catalogue=Catalogue(table, files)))
    files[1].write_text("Mooring dues are payable within sixty days of arrival.")
    add(root, [Source(files[1])], Choices())
    payloads = [liquet.Archive(root).search("mooring dues", as_of=day) for day in ("2024-12-31", "2025-01-01")]
    assert [[each["document"] for each in own["excerpts"]] for own in payloads] == [["old"], ["new"]]
    assert [faults(each, Snapshot(root)) for each in payloads] == [[], []]
    assert "not in force" in faults(payloads[0] | {"options": {"as_of": "2026-01-01"}}, Snapshot(root))[0]
