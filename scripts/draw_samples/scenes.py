"""The illustrations. Each is 1200 wide with its foot at y=1000; a taller one has more sky."""

from __future__ import annotations

from collections.abc import Callable

from . import figures, nature
from .canvas import Canvas


def _fuji(c: Canvas) -> None:
    nature.sky(c, "#2b2d72", "#7a4a9e", "#e982a6", "#ffd9c0")
    nature.sun(c, 370, 610, 80)
    figures.volcano(c, 570, 840)
    nature.cloud(c, 760, 690, 85, "#ffe6ea")
    nature.birds(c, 190, 520, "#5b3577")
    nature.water(c, 835, "#eeb1c6", "#6562ab")
    nature.hills(c, (860, 900, 1010, 990, 865, 850, 830), ("#4c3672", "#2b1f45"))
    figures.pagoda(c, 985, 900)
    nature.blossom_tree(c, 110, 760, 170)
    nature.blossom_tree(c, 1160, 850, 115)


def _lagoon(c: Canvas) -> None:
    nature.sky(c, "#075a9c", "#1d97d0", "#c9f3f4", horizon=780)
    nature.sun(c, 700, 640, 52)
    nature.cloud(c, 470, 610, 90)
    nature.water(c, 760, "#0f9fbd", "#2fd0c8", "#b3f5df")
    nature.karst(c, 560, 765, 80, 95, "#69b9c4")
    nature.karst(c, 830, 768, 105, 170, ("#3f9f9a", "#4fa3b4"))
    nature.karst(c, 300, 780, 120, 190, ("#35a072", "#2a7788"))
    nature.karst(c, 70, 820, 170, 320, ("#2a9a55", "#16505e"))
    nature.karst(c, 1110, 810, 200, 370, ("#2a9a55", "#16505e"))
    figures.outrigger(c, 560, 862)


def _cappadocia(c: Canvas) -> None:
    nature.sky(c, "#173a63", "#4d6a9a", "#f09a76", "#ffe0a3")
    nature.sun(c, 600, 760, 75)
    nature.hills(c, (740, 700, 790, 800, 770, 700, 750), "#e0977e")
    nature.hills(c, (810, 850, 800, 860, 820, 780), "#c0705f")
    for x, height in ((300, 190), (190, 290), (70, 230), (800, 150), (910, 210), (1120, 280)):
        figures.fairy_chimney(c, x, 930, height)
    nature.hills(c, (890, 910, 930, 890, 920, 880), ("#84404c", "#4f2742"))
    figures.balloon(c, 1010, 640, 92, ("#e23e45", "#fff1d6"))
    figures.balloon(c, 400, 670, 58, ("#12859a", "#fff1d6"))
    figures.balloon(c, 740, 640, 40, ("#ffb703", "#d9482f"))
    figures.balloon(c, 110, 560, 36, ("#7b3f98", "#ffd9a0"))
    figures.balloon(c, 560, 590, 22, ("#e23e45", "#ffd9a0"))


def _andes(c: Canvas) -> None:
    nature.sky(c, "#0b4a66", "#2f93a5", "#ffe7b3")
    nature.sun(c, 390, 620, 62)
    nature.mound(c, 130, 920, 330, 350, ("#4d9b92", "#7fb9a4"))
    nature.peak(c, 1060, 500, 520, ("#6aa5b0", "#b6d6c6"))
    nature.mound(c, 520, 900, 200, 250, ("#3c8f73", "#2b6a62"))
    nature.mound(c, 740, 900, 230, 390, ("#2b8560", "#18514f"))
    for step in range(5):
        left, right, y = 430 - 70 * step, 800 + 60 * step, 800 + 30 * step
        c.box((left, y, right, 1000), "#a79b82", 6)
        c.box((left - 4, y - 4, right + 4, y + 11), "#8cc152", 7)
    for x in (480, 560, 640, 720):
        c.shape([(x, 798), (x, 765), (x + 26, 735), (x + 52, 765), (x + 52, 798)], "#d5c9ae")
        c.box((x + 19, 770, x + 33, 798), "#4a4238")
    nature.hills(c, (850, 860, 930, 990, 970, 900, 880), ("#4c9a47", "#215e3f"))
    figures.llama(c, 170, 895)


def _alps(c: Canvas) -> None:
    nature.sky(c, "#123c7c", "#3c86cf", "#dff1ff")
    nature.cloud(c, 250, 440, 100)
    nature.cloud(c, 960, 380, 65)
    for x, top, width in ((130, 550, 460), (1080, 500, 520), (400, 580, 400), (740, 470, 500)):
        nature.peak(c, x, top, width, ("#5578ad", "#a9c6e2"))
    nature.hills(c, (740, 770, 850, 820, 790, 720), ("#62ad6a", "#23695a"))
    figures.train_on_viaduct(c, 200, 820)
    for x, height in ((30, 340), (125, 250), (1010, 230), (1090, 310), (1180, 380)):
        nature.pine(c, x, 1000, height, "#12463f")


def _bay_at_dusk(c: Canvas) -> None:
    nature.sky(c, "#47205c", "#b8476a", "#ffc478", horizon=780)
    nature.sun(c, 690, 670, 72)
    nature.water(c, 770, "#f7a66c", "#a04a6c", "#47205c")
    for x, width, height in ((330, 110, 190), (870, 95, 160), (560, 60, 80)):
        nature.karst(c, x, 774, width, height, ("#b85a72", "#d98274"))
    nature.karst(c, 90, 815, 175, 310, ("#54285e", "#7b3a66"))
    nature.karst(c, 1110, 805, 180, 340, ("#54285e", "#7b3a66"))
    nature.birds(c, 800, 540, "#54285e")
    figures.sailing_boat(c, 460, 860, 1.25, "#d92f2a", "#2e1638")


def _beach(c: Canvas) -> None:
    nature.sky(c, "#f2617a", "#ffa26b", "#ffe6a7", horizon=760)
    nature.sun(c, 560, 660, 85)
    nature.water(c, 740, "#1aa3b8", "#8ce8d8")
    figures.sailing_boat(c, 720, 810, 1, "#1554a1", "#ffffff")
    nature.hills(c, (850, 870, 930, 940, 920), ("#fff6df", "#f5d9a8"))
    nature.palm(c, (290, 940), (370, 470), 190, "#17484d")


def _round_hills(c: Canvas) -> None:
    nature.sky(c, "#3aa5dc", "#fff2c9")
    nature.sun(c, 780, 500, 65)
    nature.cloud(c, 400, 420, 110)
    rows = ((760, 170, ("#c7a27c", "#9dbb86")), (860, 230, ("#a26a3d", "#5d9a4e")))
    for base, height, paint in rows:
        for x in range(base % 300 - 100, 1400, 300):
            nature.mound(c, x, base, 185, height, paint)
        nature.hills(c, (base - 20, base - 5, base - 30, base - 10), paint[1])
    nature.hills(c, (880, 930, 870, 940, 890), ("#2f7d46", "#17543a"))


def _headland(c: Canvas) -> None:
    nature.sky(c, "#2769b8", "#d5f0fb", horizon=760)
    nature.cloud(c, 380, 480, 120)
    nature.birds(c, 420, 620, "#27496d")
    nature.water(c, 740, "#1c6fb0", "#43b7cf")
    nature.hills(c, (1000, 960, 860, 730, 720, 760), ("#86c556", "#2f7d46"))
    figures.lighthouse(c, 760, 780)
    nature.hills(c, (900, 880, 960, 900, 850), ("#3f9650", "#1c5f40"))


_SCENES: dict[str, Callable[[Canvas], None]] = {
    "fuji": _fuji,
    "lagoon": _lagoon,
    "cappadocia": _cappadocia,
    "andes": _andes,
    "alps": _alps,
    "bay at dusk": _bay_at_dusk,
    "beach": _beach,
    "round hills": _round_hills,
    "headland": _headland,
}


def scene(name: str, height: int) -> Canvas:
    canvas = Canvas(1200, height, top=1000 - height)
    _SCENES[name](canvas)
    return canvas
