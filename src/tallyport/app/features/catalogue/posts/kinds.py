"""What a post can announce, and the networks that it is written for."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum, auto

from django.utils.translation import gettext as _

LINK = re.compile(r"(?:https?://|www\.)\S+", re.IGNORECASE)
_HASHTAG = re.compile(r"(?<![\w&/])#\w+")
_MENTION = re.compile(r"(?<![\w/])@\w+")


class Kind(StrEnum):
    """The most pressing first."""

    PRICE_DROP = auto()
    DEPARTURE = auto()
    NEW = auto()

    @property
    def words(self) -> str:
        return (_("Price drop"), _("Leaving soon"), _("New tour"))[list(Kind).index(self)]


@dataclass(frozen=True, slots=True)
class Network:
    name: str
    picture: tuple[int, int]
    characters: int
    hashtags: int | None = None
    mentions: int | None = None
    has_links: bool = True

    def excesses(self, text: str) -> list[str]:
        """Why the network would not take this text."""
        counts = (
            (length_of(text), self.characters, _("characters")),
            (len(_HASHTAG.findall(text)), self.hashtags, _("hashtags")),
            (len(_MENTION.findall(text)), self.mentions, _("mentions")),
        )
        return [
            _("%(network)s takes up to %(most)s %(things)s, and this has %(count)s.")
            % {"network": self.name, "most": most, "things": things, "count": count}
            for count, most, things in counts
            if most and count > most
        ]


NETWORKS = {
    "facebook": Network("Facebook", (1200, 630), 63_206),
    "instagram": Network("Instagram", (1080, 1350), 2_200, 5, 20, has_links=False),
}


def length_of(text: str) -> int:
    """An emoji counts as two, which is the stricter way to count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def tidy(text: str) -> str:
    """With plain line ends, and never two empty lines in a row."""
    lines = (line.rstrip() for line in text.replace("\0", "").splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
