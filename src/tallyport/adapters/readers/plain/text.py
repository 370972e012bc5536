"""Plain text, Markdown and chat messages as HTML. Each line stays a line."""

from __future__ import annotations

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

_INLINE = MarkdownIt("zero").enable(
    ["emphasis", "strikethrough", "link", "image", "escape", "backticks", "entity"]
)
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_RULE = re.compile(r"([-=_*~━─═—➖•.])(?: ?\1){2,}")
_TABLE_RULE = re.compile(r"[ |:]*-{2,}[ :]*\|[ |:-]*")
_BULLET = re.compile(r"[-*+] +")
_CHAT_STRIKE = re.compile(r"(?<![\w~])~(?=[^\s~])([^~]*[^\s~])~(?![\w~])")
_CHAT_STAMP = re.compile(
    r"^\u200e?\[?\d\d?[/.]\d\d?[/.]\d{2,4},? \d\d?:\d\d(?::\d\d)?\s?(?:[APap][Mm])?"
    r"(?:\]| -) [^:]{1,40}: "
)
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


def as_html(lines: list[str]) -> str:
    # Past the last closing mark, every opening one would be searched to the end in vain.
    text, end, rest = "\n".join(lines).replace("\u00a0", " ").rpartition("-->")
    text = _COMMENT.sub("", text + end) + rest
    return "".join(
        _elements([_CHAT_STAMP.sub("\n", line).strip(" \t") for line in text.split("\n")])
    )


def _elements(lines: list[str]) -> Iterator[str]:
    # In Markdown a > sets a remark off; in a mail it quotes an earlier one.
    is_markdown = any(_HEADING.fullmatch(line) for line in lines)
    at = 0
    while at < len(lines):
        line, following = lines[at], "".join(lines[at + 1 : at + 2])
        opens_paragraph = at == 0 or not lines[at - 1]
        at += 1
        if line.startswith("\n"):  # A new message of an exported chat.
            yield "<br>"
            line = line.strip()
        if line.startswith(">"):
            inner = f"<div>{_inline(line.lstrip('> '))}<br></div>"
            yield inner if is_markdown else f'<div type="cite">{inner}</div>'
        elif "|" in line and _TABLE_RULE.fullmatch(following):
            end = next((n for n in range(at, len(lines)) if "|" not in lines[n]), len(lines))
            yield f"<table>{''.join(map(_row, [line, *lines[at + 1 : end]]))}</table>"
            at = end
        elif heading := _HEADING.fullmatch(line):
            yield f"<h{len(heading[1])}>{_inline(heading[2].rstrip(' #'))}</h{len(heading[1])}>"
        elif not line or _RULE.fullmatch(line):
            yield "<br>"
        elif opens_paragraph and len(line) < 70 and re.fullmatch(r"={3,}|-{3,}", following):
            level = 1 if following[0] == "=" else 2
            yield f"<h{level}>{_inline(line)}</h{level}>"
            at += 1
        else:
            bullet = _BULLET.match(line)
            shown = f"• {line[bullet.end() :]}" if bullet else line
            yield f"<pre>{_inline(shown)}</pre>"


def _row(line: str) -> str:
    cells = re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
    shown = (re.sub(r"&lt;br ?/?&gt;", "<br>", _inline(cell.strip())) for cell in cells)
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in shown)}</tr>"


def _inline(text: str) -> str:
    """One asterisk is bold in a chat, and one tilde strikes out."""
    # An asterisk after a digit is a hotel's stars.
    text = re.sub(r"(?<=\b[1-7])\*(?= ?[^\W\d])", r"\\*", _CHAT_STRIKE.sub(r"~~\1~~", text))
    html: str = _INLINE.renderInline(text)
    return html if text.startswith("_") else html.replace("<em>", "<b>").replace("</em>", "</b>")
