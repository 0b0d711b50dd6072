"""A form as one web page, which needs no network."""

import json
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from typing import Any

from markupsafe import Markup

from liquet.documents import own_forms
from liquet.forms.questions import NO_PROMISE, UNSURE, Form, options_of
from liquet.forms.rules import rules_of
from liquet.logic.facts import Fact
from liquet.logic.syntax import fold
from liquet.templates import Templates

_SCRIPTS = ("intervals.js", "logic.js", "answers.js", "form.js")
_TEMPLATES = Templates(__package__, {"options_of": options_of, "unsure": UNSURE, "no_promise": NO_PROMISE})


def write(form: Form) -> bytes:
    """A short form asks all its questions, since it does not know the filer's earlier answers."""
    script, style = "\n".join(map(_source, _SCRIPTS)), _source("form.css")
    data = {
        "legend": json.loads(form.legend),
        "facts": [_about(each.fact) for each in form.questions],
        "rules": None if form.is_short else rules_of(form.schedule),
    }
    policy = f"default-src 'none'; script-src '{_digest(script)}'; style-src '{_digest(style)}'; form-action 'none'"
    own = {"script": Markup(script), "style": Markup(style), "policy": policy, "not_a_copy": own_forms.NOT_A_COPY}
    return _TEMPLATES.render("form.html", form=form, data=data, **own).encode()


def _about(fact: Fact) -> dict[str, Any]:
    return {
        "name": fact.name,
        "type": fact.type,
        "keys": {own_forms.code_of(key): fold(key) for key in fact.values or fact.choices},
        "worth": {own_forms.code_of(e.name): str(worth) for e, worth in {fact.unit: 1, **fact.equivalents}.items()},
        "pattern": fact.pattern,
        "fields": list(map(_about, fact.fields)),
    }


def _source(name: str) -> str:
    return files("liquet.forms").joinpath("templates", name).read_text("utf-8")


def _digest(source: str) -> str:
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"
