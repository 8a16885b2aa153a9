"""What hangs on a tenement's walls. Each piece stands at the foot of a wall and faces +Z."""

from typing import Callable

from kit import level_shapes as shapes
from kit.finish import CAST, GLOSS, METAL
from kit.level import Level
from kit.level_paint import Paint

MAGENTA = "#ff2a9d"
CYAN = "#1fd8ff"
AMBER = "#ffa53a"
VIOLET = "#9a62ff"
GREEN = "#3dff8a"
IRON = Paint("#2b2a3a", edge=2.5, finish=CAST, texels=0.4)
STEEL = Paint("#929cb8", finish=METAL, texels=0.4)
ENAMEL = Paint("#c5cbd8", finish=GLOSS, texels=0.6)
PRINTS = ("#d8405f", "#e8c455", "#3fa5b8", "#d9d4e6", "#7a4fd0")

# Strokes on a grid that is 2 wide and 4 high; each pair of digits is a point.
LETTERS = {
    "A": "0003142320 0222", "B": "00041423122110 0212 0010", "C": "2414030110 1020",
    "D": "000414232110 0010", "E": "24040020 0212", "H": "0004 2024 0222", "I": "1014 0424 0020",
    "L": "040020", "M": "0004122420", "N": "00042024", "O": "100103142321 2110",
    "P": "000424220222", "R": "0004242202 1220", "S": "240402222000", "T": "0424 1410",
    "U": "04002024", "V": "041024", "W": "0400122024", "X": "0024 0420", "2": "042422020020",
    "4": "040222 2420",
}

Piece = Callable[[Level, str], None]


def glow(colour: str) -> Paint:
    return Paint(colour, glow=3.2, texels=0.05)


def tube(level: Level, start: shapes.Point, end: shapes.Point, colour: str,
         radius: float = 0.035) -> None:
    level.add(shapes.tube([start, end], radius, 3), glow(colour))


def lettering(level: Level, word: str, colour: str, y: float, height: float) -> None:
    unit = height / 4
    width = (len(word) * 3 - 1) * unit
    level.box((0, y - unit, 0.03), (width + 2 * unit, height + 2 * unit, 0.06), IRON)
    for index, letter in enumerate(word):
        for stroke in LETTERS[letter].split():
            points = [((index * 3 + int(across)) * unit - width / 2, y + int(up) * unit, 0.11)
                      for across, up in zip(stroke[::2], stroke[1::2])]
            for start, end in zip(points, points[1:]):
                tube(level, start, end, colour, height * 0.055)


def sign(word: str) -> Piece:
    def build(level: Level, colour: str) -> None:
        lettering(level, word, colour, 1.85, min(0.7, 2.6 / len(word)))
        level.lamp((0, 2.1, 0.75), colour, 1.25)
    return build


def posters(level: Level, colour: str) -> None:
    for index, x in enumerate((-0.75, 0, 0.7)):
        paper, ink = level.random.sample(PRINTS, 2)
        with level.place((x, level.random.uniform(1.25, 1.6), 0.012 + index * 0.012),
                         roll=level.random.uniform(-7, 7)):
            level.panel((0, 0, 0), 0.66, 0.92, Paint(paper))
            level.panel((0, 0.08, 0.005), 0.5, 0.1, IRON)
            with level.place((0, 0.56, 0.003), pitch=90):
                level.cylinder((0, 0, 0), 0.24, 0.003, Paint(ink), level.random.choice((3, 4, 8)))


def vending(level: Level, colour: str) -> None:
    level.box((0, 0, 0.35), (1.2, 2.1, 0.7), Paint("#3a3560", finish=GLOSS), 0.05, solid=True)
    level.panel((-0.14, 0.75, 0.705), 0.72, 1.15, Paint(colour, glow=1.1, texels=0.05))
    for row in range(3):
        level.box((-0.14, 0.8 + row * 0.37, 0.72), (0.74, 0.04, 0.04), IRON)
        for can in range(4):
            level.panel((-0.41 + can * 0.18, 0.85 + row * 0.37, 0.715), 0.1, 0.2, IRON)
    level.panel((-0.14, 0.25, 0.705), 0.72, 0.25, IRON)
    level.panel((0.4, 1.3, 0.705), 0.16, 0.3, glow(AMBER))
    level.lamp((0, 1.2, 1.3), colour, 0.9)


def washers(level: Level, colour: str) -> None:
    for x, y in ((-0.5, 0), (0.5, 0), (-0.5, 1), (0.5, 1)):
        level.box((x, y, 0.35), (0.94, 0.98, 0.7), ENAMEL)
        level.panel((x, y + 0.82, 0.705), 0.7, 0.08, IRON)
        with level.place((x, y + 0.44, 0.7), pitch=90):
            level.cylinder((0, 0, 0), 0.32, 0.04, IRON)
            level.cylinder((0, 0, 0), 0.22, 0.05, Paint(colour, glow=1.1, texels=0.05))
    level.collider((0, 0, 0.35), (2, 2, 0.7))


def sofa(level: Level, colour: str) -> None:
    cloth = Paint("#8a3560")
    level.box((0, 0.08, 0.42), (2, 0.38, 0.8), cloth, 0.07, solid=True)
    level.box((0, 0.4, 0.14), (2, 0.6, 0.26), cloth, 0.08)
    for x in (-1.05, 1.05):
        level.box((x, 0, 0.42), (0.24, 0.68, 0.84), cloth, taper=0.85)
    posters(level, colour)


def lockers(level: Level, colour: str) -> None:
    level.box((0, 0, 0.2), (2.1, 2, 0.4), IRON, solid=True)
    for column in range(4):
        for row in range(3):
            x, y = column * 0.5 - 0.75, 0.12 + row * 0.62
            level.panel((x, y, 0.41), 0.45, 0.56, Paint("#6d92a8", vary=0.4, finish=CAST))
            level.panel((x, y + 0.4, 0.416), 0.25, 0.04,
                        glow(colour) if level.random.random() < 0.3 else IRON)


def screens(level: Level, colour: str) -> None:
    for x, y, size in ((-0.55, 0, 0.95), (0.5, 0, 0.8), (-0.4, 0.76, 0.75), (0.45, 0.64, 0.7)):
        with level.place((x, y, 0.32), level.random.uniform(-10, 10)):
            level.box((0, 0, 0), (size, size * 0.8, 0.55), IRON)
            level.panel((0, size * 0.14, 0.28), size * 0.76, size * 0.54,
                        Paint(level.random.choice((CYAN, MAGENTA)), glow=1.1, texels=0.05))
    level.collider((0, 0, 0.32), (2, 1.3, 0.6))
    level.lamp((0, 0.9, 1.2), colour, 0.8)


def pipes(level: Level, colour: str) -> None:
    for x, radius in ((-0.7, 0.11), (-0.35, 0.06)):
        level.pipe([(x, 0, 0.14), (x, 2.6 + x / 2, 0.14), (1, 2.6 + x / 2, 0.14),
                    (1, 2.6 + x / 2, -0.1)], radius, STEEL.but(smooth=True))
    level.box((0.45, 1.1, 0.1), (0.7, 0.85, 0.2), Paint("#6c7690", finish=CAST))
    level.panel((0.45, 1.2, 0.205), 0.5, 0.2, Paint("#f2b422", "hazard", tile=0.6))
    level.panel((0.6, 1.7, 0.205), 0.14, 0.08, glow(colour))


def rubbish(level: Level, colour: str) -> None:
    level.box((-0.2, 0.1, 0.42), (1.7, 1, 0.8), Paint("#2f6a66", "ribs"), 0.04, solid=True)
    level.box((-0.2, 1.1, 0.42), (1.8, 0.12, 0.88), IRON)
    for x in (0.95, 1.25):
        level.rock((x, 0, level.random.uniform(0.3, 0.6)), (0.65, 0.55, 0.6), IRON, corners=11)
    level.box((0.3, 2.2, 0.22), (1, 0.7, 0.44), ENAMEL)
    level.panel((0.3, 2.3, 0.445), 0.8, 0.5, Paint("#596278", "grate", tile=0.7))


def bed(level: Level, colour: str) -> None:
    """A robot's: a slab with a charging panel."""
    level.box((0, 0, 1), (1.5, 0.5, 2), Paint("#2c2a40", top="#8a3560"), solid=True)
    level.box((0, 0.5, 0.35), (1.1, 0.14, 0.45), ENAMEL, taper=0.85)
    level.box((0, 0, 0.05), (1.7, 1.6, 0.1), IRON)
    for bar in range(4):
        level.panel((bar * 0.28 - 0.42, 1, 0.105), 0.2, 0.36, glow(colour) if bar < 3 else STEEL)
    level.lamp((0, 1.5, 0.8), colour, 0.9)


def shelves(level: Level, colour: str) -> None:
    level.panel((0, 0, 0.02), 2.3, 2.4, IRON)
    for row in range(3):
        y = 0.25 + row * 0.75
        level.box((0, y, 0.25), (2.3, 0.06, 0.5), STEEL)
        level.panel((0, y, 0.505), 2.3, 0.03, glow(colour))
        for x in level.random.sample((-0.8, -0.25, 0.3, 0.85), 3):
            level.box((x, y + 0.06, 0.25), (0.4, level.random.uniform(0.2, 0.55), 0.36),
                      Paint(level.random.choice(PRINTS), texels=0.4))
    level.collider((0, 0, 0.25), (2.3, 2.4, 0.5))
    level.lamp((0, 1.6, 1.2), colour, 0.9)


def upper_window(level: Level, colour: str) -> None:
    """One of the neighbours', high on an outside wall."""
    lit = level.random.random() < 0.6
    level.box((0, 0, 0.04), (1.3, 1.5, 0.08), IRON)
    level.panel((0, 0.1, 0.085), 1.1, 1.3,
                Paint(colour, glow=1.1, texels=0.05) if lit else Paint("#141a33", texels=0.2))
    for slat in range(5):
        level.panel((0, 0.6 + slat * 0.17, 0.095), 1.1, 0.08, IRON)
    level.box((0, -0.08, 0.1), (1.5, 0.08, 0.2), STEEL)
