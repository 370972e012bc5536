"""Three days at an office that has tours and tapes: small, but through every kind of write."""

import csv
import os
from collections.abc import Callable
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

from tests.line.files import write_pdf
from tests.line.tapes import HEADER, NOVEMBER, OCTOBER, instalments

MAILBOX = "desk@example.org"
FIRST_DAY, SECOND_DAY = "2041-03-02", "2041-03-03"
HELD = "Cusco Trails"
_PUT_AT = 2_000_000_000


@dataclass(frozen=True)
class Step:
    name: str
    day: str
    command: Callable
    """From the rig to the arguments. It may put files in place."""
    statuses: tuple[int, ...] = (0,)
    """Those that it may end with when it is run again."""


def flyer(path, title, price, *dates):
    lines = (title, "5 Days 4 Nights", f"From USD {price} per person", "Travel dates 2041")
    return write_pdf(path, *lines, *dates)


def _page(path, title, *lines):
    picture = Image.new("RGB", (440, 260), "white")
    draw = ImageDraw.Draw(picture)
    draw.text((16, 10), title, fill="black", font=ImageFont.load_default(40))
    for number, line in enumerate(lines):
        draw.text((16, 76 + 44 * number), line, fill="black", font=ImageFont.load_default(26))
    picture.save(path)
    return path


def _in_order(*paths):
    """A folder's files are taken in the order of their times."""
    for number, path in enumerate(paths):
        os.utime(path, (_PUT_AT + number,) * 2)


def _allow_hosts(rig):
    return ["hosts", "allow", rig.receiver.host]


def _add_source(rig):
    settings = [f"--set=path={rig.inbox}", "--set=settle_seconds=0"]
    return ["source", "add", "folder", "--partner", "sunway", "--pack", "tours", *settings]


def _add_webhook(rig):
    url = f"--set=url={rig.receiver.origin}/in"
    return ["destination", "add", "webhook", url, "--secret=secret=env:WEBHOOK_SECRET"]


def _first_night(rig):
    rig.call(before=[["stand_ins:add_team", MAILBOX]])
    offer = ("Seoul Lights", "5 Days 4 Nights", "From USD 899 per person")
    _in_order(
        flyer(rig.inbox / "kyoto.pdf", "Kyoto in Autumn", "1,299", "October 10-14"),
        write_pdf(rig.inbox / "cusco.pdf", HELD, "5 Days 4 Nights", "Travel dates 2041", "May 3-7"),
        _page(rig.inbox / "seoul-cover.png", *offer),
        _page(rig.inbox / "seoul-dates.png", *offer, "Travel dates 2041", "November 5-9"),
    )
    return ["nightly"]


def _approve(rig):
    (held,) = rig.call("review", "list", "--json").json["records"]
    values = ["--set", "price_from=1450", "--set", "currency=USD"]
    return ["review", "approve", held["id"], *values, "--by", "ana"]


def _tape(as_of, *, paid):
    def command(rig):
        path = rig.folder / f"{as_of}.csv"
        with path.open("w", newline="", encoding="utf-8") as stream:
            csv.writer(stream).writerows([HEADER, *instalments(paid=paid)])
        scope = ["--pack", "receivables", "--partner", "alfa", "--country", "BR"]
        return ["run", path, *scope, "--as-of", as_of]

    return command


def _second_night(rig):
    (rig.inbox / "kyoto.pdf").unlink()
    dates = ("October 10-14", "November 7-11")
    flyer(rig.inbox / "kyoto-revised.pdf", "Kyoto in Autumn", "1,199", *dates)
    return ["nightly"]


def _third_night(rig):
    (rig.inbox / "cusco.pdf").unlink()
    return ["nightly"]


SET_UP = (
    Step("first start", FIRST_DAY, _allow_hosts),
    # What is there already is refused as a wrong call.
    Step("source", FIRST_DAY, _add_source, statuses=(0, 2)),
    Step("webhook", FIRST_DAY, _add_webhook, statuses=(0, 2)),
)
FIRST_NIGHT = Step("first night", FIRST_DAY, _first_night)
STEPS = (
    *SET_UP,
    FIRST_NIGHT,
    Step("approval", FIRST_DAY, _approve),
    Step("October's tape", FIRST_DAY, _tape(OCTOBER, paid=2)),
    Step("November's tape", FIRST_DAY, _tape(NOVEMBER, paid=3)),
    Step("reissue", SECOND_DAY, _second_night),
    Step("withdrawal", "2041-03-04", _third_night),
)
