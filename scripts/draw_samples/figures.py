"""Buildings, vessels and animals. Each is drawn around the point on which it stands."""

from __future__ import annotations

from math import cos, pi, sin

from .canvas import Canvas, Point, smooth


def _placed(x: float, y: float, *points: Point, scale: float = 1) -> list[Point]:
    return [(x + dx * scale, y + dy * scale) for dx, dy in points]


def volcano(c: Canvas, x: float, y: float) -> None:
    flank = smooth([(-620, 0), (-230, -130), (-52, -350)])
    mirrored = [(-dx, dy) for dx, dy in reversed(flank)]
    c.shape(_placed(x, y, *flank, *mirrored), ("#3f4a94", "#9a86c0"))
    cap = [point for point in (*flank, *mirrored) if point[1] < -235]
    edge = [(112 - 32 * tooth, -262 + 46 * (tooth % 2)) for tooth in range(8)]
    c.shape(_placed(x, y, *cap, *edge), ("#ffffff", "#f3e2f2"))


def pagoda(c: Canvas, x: float, y: float) -> None:
    c.line(_placed(x, y, (0, -330), (0, -425)), "#2b1f45", 6)
    for storey in range(5):
        floor, half = y - 66 * storey, 62 - 7 * storey
        c.box((x - half, floor - 50, x + half, floor), "#d8433c")
        for window in (-0.55, 0, 0.55):
            c.box((x + window * half - 7, floor - 33, x + window * half + 7, floor - 12), "#ffe3b0")
        eave = smooth([(-half - 52, -58), (-half - 5, -52), (-half * 0.3, -86)])
        roof = [
            *eave,
            *((-dx, dy) for dx, dy in reversed(eave)),
            (half + 28, -42),
            (-half - 28, -42),
        ]
        c.shape(_placed(x, floor, *roof), "#2b1f45")


def balloon(c: Canvas, x: float, y: float, size: float, colours: tuple[str, str]) -> None:
    dome = [(sin(step * pi / 32), -1.75 - cos(step * pi / 32)) for step in range(23)]
    side = [*dome, (0.2, -0.42)]
    for gore, width in enumerate((1, 0.78, 0.5, 0.18)):
        outline = [(dx * width, dy) for dx, dy in side]
        outline += [(-dx, dy) for dx, dy in reversed(outline)]
        c.shape(_placed(x, y, *outline, scale=size), colours[gore % 2])
    ropes = ((-0.19, -0.42), (-0.11, -0.16), (0.11, -0.16), (0.19, -0.42))
    c.line(_placed(x, y, *ropes, scale=size), "#43243a", 1.5)
    c.box((x - size * 0.13, y - size * 0.18, x + size * 0.13, y), "#43243a", 2)


def fairy_chimney(c: Canvas, x: float, y: float, height: float) -> None:
    cone = ((-0.3, 0), (-0.06, -0.9), (0.06, -0.9), (0.3, 0))
    c.shape(_placed(x, y, *cone, scale=height), ("#f6c391", "#b25e4d"))
    c.shape(_placed(x, y, (0.08, 0), (0.01, -0.9), *cone[2:], scale=height), "#5a24403a")
    c.shape(
        _placed(x, y, *smooth([(-0.13, -0.87), (0, -1.1), (0.13, -0.87)]), scale=height), "#6b3445"
    )
    for dx, dy in ((-0.07, -0.36), (-0.02, -0.58)):
        c.disc(x + dx * height, y + dy * height, height * 0.022, "#5a2440", squash=1.6)


def outrigger(c: Canvas, x: float, y: float) -> None:
    c.disc(x, y + 20, 165, "#05506633", squash=0.12)
    for post in (-55, 45):
        c.line(_placed(x, y, (post, -20), (post, -74)), "#5b3a29", 4)
    c.box((x - 75, y - 84, x + 65, y - 70), "#ff6b4a", 7)
    keel = smooth([(-175, -52), (-115, 8), (110, 8), (160, -40)])
    c.shape(
        _placed(x, y, *keel, *smooth([(160, -40), (100, -22), (-110, -22), (-175, -52)])), "white"
    )
    for boom in (-70, 50):
        c.line(smooth(_placed(x, y, (boom, -22), (boom + 30, -22), (boom + 40, 26))), "#f5b83d", 5)
    c.line(smooth(_placed(x, y, (-125, 16), (-80, 28), (150, 28))), "#f5b83d", 7)


def sailing_boat(c: Canvas, x: float, y: float, scale: float, sail: str, hull: str) -> None:
    for mast, height in ((-85, 130), (-10, 205), (72, 150)):
        head = (mast + 42, -height * 0.92)
        leech = smooth([head, (mast + 82, -height * 0.55), (mast + 62, -40)])
        c.shape(_placed(x, y, (mast, -40), (mast, -height * 0.72), *leech, scale=scale), sail)
        c.line(_placed(x, y, (mast, -10), (mast, -height), scale=scale), hull, 4 * scale)
        for batten in (0.36, 0.5, 0.64):
            ends = ((mast, -height * batten), (mast + 62, -height * batten * 1.12))
            c.line(_placed(x, y, *ends, scale=scale), hull, 1.5 * scale)
    deck = ((-135, -38), (-95, -24), (100, -24), (108, -36), (152, -40), (120, 8), (-100, 8))
    c.shape(_placed(x, y, *deck, scale=scale), hull)


def lighthouse(c: Canvas, x: float, y: float) -> None:
    c.shape(_placed(x, y, (-52, 0), (-34, -250), (34, -250), (52, 0)), ("#ffffff", "#e5ddd0"))
    c.box((x - 26, y - 305, x + 26, y - 255), "#ffd45c")
    c.box((x - 50, y - 262, x + 50, y - 246), "#d8433c", 5)
    c.shape(_placed(x, y, (-42, -302), (0, -348), (42, -302)), "#d8433c")
    for height in (60, 130, 200):
        c.box((x - 9, y - height - 16, x + 9, y - height + 16), "#27496d", 8)


def train_on_viaduct(c: Canvas, x: float, y: float) -> None:
    c.band(y, y + 16, "#cbbfae")
    for pier in range(-30, c.width + 120, 120):
        arch = smooth([(-60, 16), (-14, 20), (-14, 80), (-16, c.bottom - y)])
        c.shape(_placed(pier, y, *arch, *((-dx, dy) for dx, dy in reversed(arch))), "#b3a590")
    for carriage in range(4):
        left = x + 146 * carriage
        c.box((left, y - 50, left + 140, y - 3), "#e0352b", 11)
        c.box((left + 2, y - 17, left + 138, y - 13), "white")
        for window in range(5):
            c.box((left + 11 + 25 * window, y - 41, left + 29 + 25 * window, y - 23), "#dff1ff", 3)


def llama(c: Canvas, x: float, y: float) -> None:
    wool = "#fff6e6"
    for leg in (-52, -30, 30, 52):
        c.box((x + leg - 8, y - 80, x + leg + 8, y), wool, 7)
    c.box((x - 66, y - 135, x + 70, y - 58), wool, 36)
    c.box((x - 66, y - 238, x - 28, y - 90), wool, 18)
    c.box((x - 94, y - 228, x - 40, y - 200), wool, 14)
    for ear in (-57, -38):
        c.disc(x + ear, y - 246, 6, wool, squash=3.2)
    c.disc(x + 72, y - 122, 13, wool)
    c.disc(x - 60, y - 220, 3.5, "#33202a")
    for stripe, colour in enumerate(("#d6336c", "#ffb703", "#1c9aa8", "#d6336c")):
        c.box((x - 18, y - 136 + 12 * stripe, x + 42, y - 124 + 12 * stripe), colour)
