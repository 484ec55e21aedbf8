"""The sections, styles and scripts as one HTML document."""

import hashlib
import re
from base64 import b64encode
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from roughexpert.knowledge import display, wording
from roughexpert.knowledge.findings import explained
from roughexpert.knowledge.values import text
from roughexpert.publish.report.listing import listing
from roughexpert.publish.report.sections import SECTIONS, Subject

STYLES = ("shared/base.css", "report/style.css", "report/timelines.css", "report/narrow.css", "report/print.css")
SCRIPTS = (  # each after those that it imports
    "shared/dom.js",
    "shared/wording.js",
    "report/data.js",
    "report/search.js",
    "report/cases.js",
    "report/table.js",
    "report/plot.js",
    "report/main.js",
)
_IMPORT = re.compile(r"^import .*\n", re.MULTILINE)
_INDENTED = re.compile(r"([ |│├└─]*)(.*)", re.DOTALL)


def document(subject: Subject, title: str | None, source: str | None) -> str:
    """`source` is the name of the knowledge base's file."""
    style, script = Markup(_joined(STYLES)), Markup(_IMPORT.sub("", _joined(SCRIPTS)))
    return (
        _environment()
        .get_template("page.html")
        .render(
            **vars(subject),
            title=title or f"Rules for {display.title(subject.kb)}",
            source=source,
            sections=[section for make in SECTIONS if (section := make(subject))],
            listing=listing(subject.kb, subject.trials),
            style=style,
            script=script,
            policy=f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}",
        )
    )


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("roughexpert.publish", "web/report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {
        "text": text,
        "counted": wording.count,
        "share": lambda value: wording.share(value) if value == value else "–",
        "percent": lambda value: f"{100 * value:.4g}%",
        "heading": display.heading,
        "spoken": display.spoken,
        "value_of": lambda value, attribute: display.plain(attribute, value),
        "explained": explained,
        "indent_and_text": lambda line: _INDENTED.findall(line)[0],
    }
    environment.tests["indented"] = lambda line: bool(_INDENTED.findall(line)[0][0])
    return environment


def _joined(names: tuple[str, ...]) -> str:
    return "\n".join(
        files("roughexpert.publish").joinpath("web", *name.split("/")).read_text("utf-8") for name in names
    )


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
