"""List the text that has no Brazilian Portuguese. Exits with 1 if there is any."""

from __future__ import annotations

import ast
import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.utils.translation.template import templatize

import tallyport
from tallyport.app.wording.catalogues import merged_catalogue
from tallyport.app.wording.labels import CONTEXT, english_label
from tallyport.app.wording.sentence_templates import HOLE, templates
from tallyport.core.access import Role
from tallyport.core.deadlines import Standing
from tallyport.core.problems import Kind
from tallyport.core.states import DeliveryState, Event, FileState, VersionState
from tallyport.tables.finding.roles import Role as RowRole

LANGUAGE = "pt_BR"
PACKAGE = Path(tallyport.__file__).parent

_GETTEXT = re.compile(r"_|n?p?gettext(_lazy|_noop)?")
# In these, any words are taken for a message. Elsewhere, only those of an error or a reason.
_ALL_PROSE = re.compile(
    r"(core|tables|packs|adapters/readers|app/(actions|stages))/|app/queue/running"
    r"|adapters/(sources|destinations|network)/"
)
# For the terminal, or for whoever installs the program or writes a pack.
_NEVER_ON_A_PAGE = re.compile(
    r"(cli|library|evals|app/(api|management|store/migrations))/|__init__"
    r"|adapters/(gazetteer|layout_files|pack_files|pack_loader)|packs/receivables/names"
    r"|app/upkeep/(backups/|erasing/traces)|app/store/choice"
    r"|adapters/models/trials|app/replay/"
    r"|app/(home|logs|settings|start|reports/selection|store/lookups|web/server)"
)
_NOT_MESSAGES = {
    "PowerPoint Document",
    "content type",
    "cover with a details page",
    "the default does not fit the pattern, which is a number unless given",
    "the pattern is no regular expression: {}",
    'write it as "> 0", ">= other_field" or "<= 1.5 * other_field"',
    "{}: {} (in {})",
    "(column {})",
    "'{}' in parents and trashed = false",
    "open_client() takes no {}",
}
# Their templates are cut at other places than the code's parts are.
_JOINED_DIFFERENTLY = (
    "The {} must be {} {}.",
    "{}, item {}",
    "{} are both printed as the price.",
    "{}every date up to the 12th",
    "{}{} how to read",
)
_BEFORE_A_SENTENCE = re.compile(r'^(\{\} (?=[A-Z])|Column "\{\}": |Row \{\}: )')
_ERRORS = re.compile(
    r"Problem|Finding|\w*(Refused|Usage|Transition|Remote|Item|Portal|Address)Error"
)
_WORDS = re.compile(r"[A-Za-z]{2,},? [A-Za-z]{2}|[A-Za-z]{2} \{\}|\{\} [A-Za-z]{2}")
_PATTERN_OR_PATH = re.compile(r"\\[dswb(.]|::|\w:\w|\(\?|^\^")
_MARKUP_OR_PROTOCOL = re.compile(r"^<[!a-z]|^[^a-z]*$")
_STOP = re.compile(r"(?<=[.?]) |(?<=\.)(?=\{\})|\n")

Wanted = tuple[str, str | None, str]
"""Where it is, its context, and its English."""


def missing_translations(package: Path = PACKAGE) -> list[str]:
    catalogue = merged_catalogue(LANGUAGE)

    def is_translated(text: str, context: str | None) -> bool:
        message = catalogue.get(text, context)
        forms = message.string if message else None
        return bool(forms) and all([forms] if isinstance(forms, str) else forms or [])

    def is_label(text: str) -> bool:
        return is_translated(english_label(text), CONTEXT) or is_translated(text, None)

    sources = {path: ast.parse(path.read_text("utf-8")) for path in package.rglob("*.py")}
    names = {path: path.relative_to(package).as_posix() for path in package.rglob("*.*")}
    screens = [
        found for path, tree in sources.items() for found in _gettext_calls(names[path], tree)
    ]
    for path, name in names.items():
        if "/templates/" in name:
            screens += _template_texts(name, path.read_text("utf-8"))
    messages = [
        (names[path], text)
        for path, tree in sources.items()
        if not _NEVER_ON_A_PAGE.match(names[path])
        for text in _messages(tree, all_prose=bool(_ALL_PROSE.match(names[path])))
    ]
    codes = [("core", code) for code in _core_codes()]
    for path in package.glob("packs/*/pack.toml"):
        pack = tomllib.loads(path.read_text("utf-8"))
        messages += [(names[path], text) for text in _values(pack, "description", "message")]
        codes += [(names[path], code) for code in _pack_codes(pack)]
    known = "\n".join(
        HOLE.sub("{}", template.source.removesuffix(": {rest}")).strip().lower()
        for section in templates().values()
        for template in section
        if LANGUAGE in template.wordings
    )
    missing = [f"{at}: {text}" for at, context, text in screens if not is_translated(text, context)]
    missing += [f"{at}: label {code}" for at, code in codes if not is_label(code)]
    missing += [
        f"{at}: sentence {sentence}"
        for at, text in messages
        if text not in _NOT_MESSAGES and not is_label(text)
        for sentence in _STOP.split(text)
        if not (sentence.startswith(_JOINED_DIFFERENTLY) or _has_template(sentence, known))
    ]
    return sorted(set(missing))


def _has_template(sentence: str, known: str) -> bool:
    """Code builds some sentences from parts, and a part need only occur in a template."""
    sentence = _BEFORE_A_SENTENCE.sub("", sentence)
    literals = [re.escape(words) for words in re.split(r"\{\}[%0]?", sentence.strip(" :").lower())]
    if sentence.endswith((".", "?")):
        start = r"\{\}" if sentence.startswith("{}") else r"(\{\}: )?"
        return re.search(f"^{start}{'.*'.join(literals)}$", known, re.MULTILINE) is not None
    return re.search(".*".join(filter(None, literals)), known) is not None


def _called(node: ast.AST) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))


def _gettext_calls(at: str, tree: ast.AST) -> Iterator[Wanted]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and _GETTEXT.fullmatch(name := _called(node)):
            texts = [getattr(argument, "value", None) for argument in node.args]
            context = texts.pop(0) if "pgettext" in name else None
            if texts and isinstance(texts[0], str) and texts[0]:
                yield at, context, texts[0]


def _template_texts(at: str, source: str) -> Iterator[Wanted]:
    """Django turns a template into gettext calls among filler, as it does for xgettext."""
    string = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
    calls = rf"\b(?:_|n?p?gettext)\({string}(?:, {string})*"
    for call in re.findall(calls, templatize(source)):
        yield from _gettext_calls(at, ast.parse(call + ")"))


def _messages(node: ast.AST, *, all_prose: bool) -> Iterator[str]:
    """Strings and f-strings that read as words, with {} for each value."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or _GETTEXT.fullmatch(_called(node)):
        return
    if isinstance(node, ast.Constant | ast.JoinedStr):
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        text = "".join(str(p.value) if isinstance(p, ast.Constant) else "{}" for p in parts)
        is_code = _PATTERN_OR_PATH.search(text) or _MARKUP_OR_PROTOCOL.search(text)
        if all_prose and _WORDS.search(text) and not is_code:
            yield text
        return
    is_reason = isinstance(node, ast.keyword) and node.arg == "reason"
    all_prose = all_prose or is_reason or bool(_ERRORS.fullmatch(_called(node)))
    for child in ast.iter_child_nodes(node):
        yield from _messages(child, all_prose=all_prose)


def _core_codes() -> list[str]:
    kinds = (Role, Standing, Kind, FileState, VersionState, DeliveryState, Event)
    row_roles = [role.name.lower() for role in RowRole]
    return [*(str(code) for kind in kinds for code in kind), *row_roles]


def _pack_codes(pack: dict[str, Any]) -> Iterator[str]:
    yield from _values(pack, "name", "owner", "code")
    for listed in _values(pack, "fields", "helpers", "settings", "choices", of=(dict, list)):
        yield from listed


def _values(node: Any, *keys: str, of: type | tuple[type, ...] = str) -> Iterator[Any]:
    """What stands under these keys, at any depth."""
    if isinstance(node, dict):
        yield from (node[key] for key in keys if isinstance(node.get(key), of))
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _values(child, *keys, of=of)


if __name__ == "__main__":
    lines = missing_translations()
    print("\n".join(lines) or "Everything has its Portuguese.")
    sys.exit(bool(lines))
