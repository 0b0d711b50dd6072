"""A desk with two archives, which have a document of the same id."""

from archives import contents_of, write
from desks import Desk

import liquet


def test_a_correction_and_an_original_are_those_of_the_documents_own_archive(tmp_path):
    north, south = roots = tmp_path / "north", tmp_path / "south"
    for root in roots:
        write(root, "dues", f"Dues at the {root.name} quay are payable in thirty days. See [fees](/fees.md).")
        write(root, "fees", "The fee is ten pounds.", resource="fees.csv")
        (root / "fees.csv").write_text(root.name)
    desk, before = Desk(f"sqlite:///{tmp_path}/desk", archive=liquet.Archive(roots)), contents_of(north)
    assert 'href="/archive/read/south/fees#"' in desk.http.get("/archive/read/south/dues").text
    assert all(f'"/archive/read/{each.name}/dues"' in desk.http.get("/archive/read/dues").text for each in roots)
    assert 'href="/archive/read/north/dues"' in desk.http.get("/archive?q=north+quay&as_of=").text
    assert [desk.get("archive/original", id=f"{each.name}/fees").text for each in roots] == ["north", "south"]
    seen = desk.get("archive/document", id="south/dues")
    checked = {"text": "Dues at the south quay are payable in sixty days. See fees.", "sha256": seen["sha256"]}
    assert "north/dues or south/dues" in str(desk.call("POST", "archive/promote?id=dues", 404, json=checked))
    assert desk.call("POST", "archive/promote?id=south/dues", json=checked)["trust"] == "human-reviewed"
    assert contents_of(north) == before and "sixty" in (south / "dues.md").read_text()
    [found] = desk.get("archive/search", q="sixty days", k=1, as_of="2027-01-01")["excerpts"]
    [old] = desk.call("POST", "archive/verify", json={"text": f"dues#{seen['passages'][0]['anchor']}"})["citations"]
    assert (old["status"], old["leads_to"]) == ("corrected", f"south/dues#{found['passages'][0]['anchor']}")
    desk.database.close()
