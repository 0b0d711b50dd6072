"""The short things that people write in a form's box."""

import re

_YES = r"yes|yep|yeah|true|correct|affirmative|indeed|certainly|absolutely|of course"
_NO = (
    r"no|nope|false|negative|never|none(?: at all| whatsoever)?|nil|not (?:at all|yet|so|really)"
    r"|certainly not|of course not|afraid not"
)
# These answer only when they stand alone.
_LONE_YES = r"y|t|x|1|ok|done|confirmed|checked|ticked|ja|oui|s[ií]|wahr|vrai|[✓✔☑☒✅]|\[[xX✓]\]"
_LONE_NO = r"n|f|0|nein|non|falsch|faux"
_OPENS = re.compile(
    rf"(?i)(?:also |again,? )?(?:(?P<no>{_NO}|n(?= [-(]|,))|{_YES}|y(?= [-(]|,))(?=$|[.,;:!]| ?[-–—(]"
    rf"| (?:to (?:both|all)|so far|it|we|they|i|there|and|but)\b)"
)
_ALONE = re.compile(rf"(?i)(?:(?P<no>{_NO}|{_LONE_NO})|{_YES}|{_LONE_YES})[.!]?")
_BLANK = re.compile(
    r"(?i)[\s\-–—_.?…/]*|[(\[]?(?:tb[acd]|t\.b\.[acd]|unknown|not (?:yet )?(?:known|stated|available"
    r"|determined|sure|specified)"
    r"|to (?:follow|come|be (?:confirmed|advised|determined|decided))|(?:left )?blank|null|nan|n/?k"
    r"|(?:i |we )?do(?:n'?t| not) know|unsure"
    r"|no (?:data|information)(?: available)?|y(?:es)?(?: ?/ ?| or )no?(?: ?/ ?n/?a)?\*?)[)\].]?"
)
_INAPPLICABLE = re.compile(r"(?i)(?:n/a|n\.a|na|not applicable|does not apply|void)\.?")
_NONE = re.compile(r"(?i)(?:none|nil|no|nothing|zero)(?: held| issued| at all| of them| so far| whatsoever)?\.?")
NO_VALUE = "|".join(f"(?:{each.pattern})" for each in (_BLANK, _INAPPLICABLE, _NONE))  # for Polars


def yes_or_no(text: str, *, whole: bool = False) -> bool | None:
    found = _ALONE.fullmatch(text) or (None if whole else _OPENS.match(text))
    return not found["no"] if found else None


def is_blank(text: str) -> bool:
    return _BLANK.fullmatch(text) is not None


def is_inapplicable(text: str) -> bool:
    return _INAPPLICABLE.fullmatch(text) is not None


def says_none(text: str) -> bool:
    return _NONE.fullmatch(text) is not None
