"""A check of a document does not outlive Liquet's change to it."""

from liquet._version import __version__
from liquet.archive.files import profile as keys
from liquet.archive.files.frontmatter import Meta, edited, listed, parse, text_of
from liquet.archive.files.page import Page

_EARLIER = "x-liquet-earlier-checks"


def generated(now: str) -> Meta:
    return {"generated": {"by": f"liquet/{__version__}", "at": now}}


def without_checks(text: str) -> str:
    """They are kept under another key, since a reader of OKF 0.2 counts a check whatever its date."""
    meta = parse(text)[0]
    earlier = [*listed(meta.get(_EARLIER)), *listed(meta.get("verified"))]
    return edited(text, {"verified": None, _EARLIER: earlier}) if meta.get("verified") else text


def says_the_same(was: Page, now: Page) -> bool:
    """Who may read it is not what it says. Nor is a scan's summary new when it becomes the description."""

    def said(page: Page) -> Meta:
        unsaid = [keys.ACCESS, keys.SENTENCES]
        unsaid += ["description"] * (page.profile.description == text_of(page.meta.get(keys.OLD_SUMMARY)))
        return {key: value for key, value in page.meta.items() if key not in unsaid}

    return (said(was), was.paragraphs) == (said(now), now.paragraphs)
