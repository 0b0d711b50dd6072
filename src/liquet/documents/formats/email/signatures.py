"""Which of a message's pictures belong to its signature, so that a logo is not taken for a page that went unread."""

import re
from dataclasses import replace

from liquet.documents.document import Kind
from liquet.documents.draft import Attachment, Draft

_SIGN_OFF = re.compile(
    r"(?im)^(?:--|(?:(?:kind|best|warm|with)\w* ){0,2}(?:regards|wishes)|yours(?: \w+)?|sincerely(?: yours)?"
    r"|(?:many )?thanks|thank you|cheers|best)(?:[,.!]? *$|, \S+(?: \S+)?$)"
)
_NAME_AT_THE_END = re.compile(r"(?m)^[A-Z][^\n:?]{0,60}(?<![.,\s])\s*\Z")
_LEADS_IN = re.compile(r"(?m)(?:\w+ ){3}\w+:$")
_LOGO = re.compile(r"(?i)(?<![a-z])(?:logo|banner)(?![a-z])")
_SPEAKS_OF_A_PICTURE = re.compile(r"(?i)\b(?:screen ?(?:shot|grab)|photo|picture|scan|pasted|snip)")
_WIDEST_ICON = 250  # pixels, as it is shown


def with_signature_marked(draft: Draft) -> Draft:
    text = draft.text
    earlier = min((each.start for each in draft.regions if each.kind is Kind.QUOTED), default=len(text))
    sign_offs = [*_SIGN_OFF.finditer(text, 0, earlier)] or [*_NAME_AT_THE_END.finditer(text, 0, earlier)]
    signed_at = sign_offs[-1].start() if sign_offs else len(text)
    is_spoken_of = _SPEAKS_OF_A_PICTURE.search(text, 0, earlier)

    def marked(file: Attachment) -> Attachment:
        shown = draft.pictures.get(file.content_id)
        is_named = _LOGO.search(f"{file.name} {shown.name if shown else ''}")
        at = shown.at if shown else len(text) * file.inline
        is_below = bool(sign_offs) and signed_at < at and not _LEADS_IN.search(text, signed_at, at)
        is_placed = is_below or (shown and 0 < shown.width <= _WIDEST_ICON)
        in_signature = bool(is_named or (is_placed and not is_spoken_of))
        return replace(file, inline=file.inline or bool(shown), in_signature=in_signature)

    draft.attachments = list(map(marked, draft.attachments))
    return draft
