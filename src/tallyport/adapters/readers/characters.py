"""The characters that a reading may hold."""

from __future__ import annotations

import unicodedata
from functools import cache

from tallyport.core.text import composed

BULLET = "•"
UNKNOWN = "\ufffd"

_BULLETS = "·∙⋅●○◦◉■□▪▫◻◼◽◾◆◇❖♦▶►▸➢➣➤‣⁃・･⚫"
_SAME_AS = {
    **dict.fromkeys(_BULLETS, BULLET),
    **dict.fromkeys("✔✅☑√🗸", "✓"),
    **dict.fromkeys("✘❌☒✖", "✗"),
    **dict.fromkeys("⭐✭✮✯🌟", "★"),
    **dict.fromkeys("‐‑−\u00ad", "-"),
    "、": ",",
    "。": ".",
    "【": "[",
    "】": "]",
    "〜": "~",
}
_EXPANDED = ("<compat>", "<wide>", "<narrow>", "<font>", "<small>", "<noBreak>")
# Word stores Symbol and Wingdings characters at U+F000 plus their place in the font.
_DINGBATS = {0xFC: "✓", 0xFE: "✓", 0xFB: "✗", 0xFD: "✗", 0xAB: "★", 0xE0: "→", 0xE8: "→", 0x20: " "}
_DINGBAT_FONTS = ("wingdings", "webdings", "dingbats")


@cache
def plain(character: str, font: str = "") -> str:
    """What stands for a character in a reading: nothing, itself, or its ordinary spelling."""
    if character.isspace():
        return " "
    code, category = ord(character), unicodedata.category(character)
    if code < 0x100 and any(name in font.lower() for name in _DINGBAT_FONTS):
        return _DINGBATS.get(code, BULLET)
    if category == "Co":
        return _DINGBATS.get(code - 0xF000, BULLET)
    if character in _SAME_AS:
        return _SAME_AS[character]
    if category[0] == "C" or character in "\ufe0e\ufe0f\ufffc":
        return ""
    # Raised digits stay as they are: a footnote mark must not join the number before it.
    if unicodedata.decomposition(character).startswith(_EXPANDED) and character not in "´¨¯¸":
        return unicodedata.normalize("NFKC", character)
    return character


def plain_text(text: str, font: str = "") -> str:
    return composed("".join(plain(character, font) for character in text))


@cache
def is_foreign(character: str) -> bool:
    """Whether it is a letter of a script other than Latin."""
    name = unicodedata.name(character, "")
    return character.isalpha() and "LATIN" not in name and "ORDINAL" not in name


def nominal_width(character: str) -> float:
    """About how wide it is in ordinary type, in type heights."""
    if character in " .,:;'|!iIlj’":
        return 0.27
    if character in 'ftr()[]/-*•"':
        return 0.36
    if character in "mwMW%@—":
        return 0.85
    if unicodedata.east_asian_width(character) == "W":
        return 1.0
    return 0.68 if character.isupper() else 0.55
