"""Templates: text with placeholders and nothing else, so that no template can run code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from tallyport.app.features.catalogue.posts.figures import figures_in
from tallyport.app.features.catalogue.posts.kinds import LINK, NETWORKS, tidy
from tallyport.app.features.catalogue.posts.placeholders import MEANINGS, MOST_HASHTAGS, Values
from tallyport.app.features.catalogue.posts.words import WORDS
from tallyport.app.store.models import PostTemplate

LONGEST_TEMPLATE = 2000
_PLACEHOLDER = re.compile(r"\{([^{}\n]*)\}")


class Slot(NamedTuple):
    kind: str
    network: str
    language: str


def built_in_templates() -> dict[Slot, str]:
    return {
        Slot(kind, network, language): text.strip()
        for language, kinds in WORDS["templates"].items()
        for kind, networks in kinds.items()
        for network, text in networks.items()
    }


def load_templates() -> dict[Slot, str]:
    stored = PostTemplate.objects.values_list(*Slot._fields, "text")
    return built_in_templates() | {Slot(*row[:3]): row[3] for row in stored}


def fill(template: str, values: Values) -> str:
    """A line with an empty placeholder drops out. A price brings along what qualifies it."""
    lines = [
        line for line in template.splitlines() if all(map(values.get, _PLACEHOLDER.findall(line)))
    ]
    for name, needs in (("old_price", "price"), ("price", "date"), ("price", "fees")):
        having = [at for at, line in enumerate(lines) if f"{{{name}}}" in line]
        if having and values[needs] and not any(f"{{{needs}}}" in line for line in lines):
            lines.insert(having[0] + 1, f"{{{needs}}}")
    return tidy(_PLACEHOLDER.sub(lambda found: values[found[1]], "\n".join(lines)))


def mistakes_in(template: str, slot: Slot) -> Iterator[str]:
    if len(template) > LONGEST_TEMPLATE:
        yield _("A template takes up to %(most)s characters.") % {"most": LONGEST_TEMPLATE}
        return
    network, names = NETWORKS[slot.network], _PLACEHOLDER.findall(template)
    own_words = _PLACEHOLDER.sub(" ", template)
    for name in dict.fromkeys(name for name in names if name not in MEANINGS):
        yield _("{%(name)s} is not a placeholder. Choose one from the list.") % {"name": name}
    if re.search(r"[{}]", own_words):
        yield _("A brace is not closed, or not opened. Braces are only for placeholders.")
    for figure in figures_in(own_words):
        yield _(
            "“%(figure)s” would go into every post. A template holds no figure of its own: "
            "use a placeholder, such as {price} or {contact}."
        ) % {"figure": figure.printed}
    if "title" not in names:
        yield _("The template needs {title}, so that a reader knows which tour it is.")
    if not network.has_links and ("link" in names or LINK.search(own_words)):
        yield _("A link cannot be opened from a post on %(network)s.") % {"network": network.name}
    yield from network.excesses(template.replace("{hashtags}", " #tag" * MOST_HASHTAGS))
