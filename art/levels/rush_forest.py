"""Rush's second place: a trail through old trees and over a mere, in low golden light."""

from math import pi, sin

from mathutils import Vector

from kit import level_props as props
from kit import level_shapes as shapes
from kit.finish import Finish
from kit.level import ORIGIN, pose
from kit.level_paint import Paint, rgb
from levels._track import EDGE, LENGTH, Track, ripple

LOOK = {
    "sun": {"direction": [0, 0.64, 0.76], "color": "#ffdc96", "strength": 2},
    "ambient": {"sky": "#c4e2cf", "ground": "#a09a58", "strength": 1},
    "sky": {"top": "#4a9cc4", "horizon": "#e6dc94", "bottom": "#e6dc94", "stars": 0,
            "clouds": 0.35},
    "fog": {"color": "#e6dc94", "start": 28, "end": 125},
    "rim": {"color": "#ffe9a8", "strength": 0.5},
    "exposure": 1.05,
    "bloom": 1,
}
BARK = Paint("#96683f", "bark", tile=3, vary=0.15, texels=0.5)
ROCK = Paint("#7d8577", top="#6fa036", vary=0.25, texels=0.6)
FERN = Paint("#2c6e2a", fade="#9ccf3f", vary=0.2, texels=0.15)
LEAVES = [Paint(low, fade=high, vary=0.2, texels=0.2) for low, high in (
    ("#3f8f35", "#8cc63c"), ("#2f7d43", "#63b041"), ("#d99a1c", "#ffd23e"),
    ("#6fa52c", "#c9d643"))]
WATER = -0.35  # shallow, so that a tree can stand in it
RIPPLED = Finish(0.25, 0)
PINE = Paint("#1d5a3a", fade="#4f9a48", vary=0.2, texels=0.1)


def height(x: float, z: float) -> float:
    beyond = max(abs(x) - EDGE, 0)
    return min(beyond, 2) * 0.25 + beyond * 0.17 + min(beyond, 7) * 0.14 * ripple(x, z)


def ground(track: Track) -> None:
    def grass(at: Vector) -> Vector:
        return rgb("#3f7d2c").lerp(rgb("#8fb238"), 0.5 + 0.5 * ripple(at.x * 2, at.z))

    def trail(at: Vector) -> Vector:
        worn = rgb("#cfa96e").lerp(rgb("#b08850"), 0.5 + 0.5 * ripple(at.x * 3, at.z))
        return grass(at) if abs(at.x) > EDGE - 0.1 else worn

    track.sheet((-EDGE, -3.9, -1.5, 1.5, 3.9, EDGE), height,
                Paint(trail, "soil", tile=4, smooth=True, texels=1.8))
    for side in (-1, 1):
        track.sheet([side * x for x in (EDGE, 6.6, 9, 13, 19)], height,
                    Paint(grass, "soil", tile=4, smooth=True, texels=0.8))
        track.sheet([side * x for x in (19, 28, 42, 70)], height,
                    Paint(grass, smooth=True, texels=0.2))
    for _ in range(110):
        at = (track.random.uniform(-EDGE, EDGE), 0.015, track.random.uniform(0.5, LENGTH))
        leaf = [Vector(corner) for corner in ((0, 0, -0.2), (-0.1, 0, 0), (0, 0, 0.2), (0.1, 0, 0))]
        track.add(shapes.Shape(leaf, [[0, 1, 2, 3]]),
                  Paint(track.random.choice(("#e8b62a", "#7ba332", "#c9822a"))),
                  pose(at, track.random.uniform(0, 360)))


def crown(track: Track, at: shapes.Point, size: float, paint: Paint) -> None:
    rings = [[point * size * track.random.uniform(0.85, 1.15)
              for point in shapes.circle(radius, y, 6)]
             for radius, y in ((0, -0.4), (0.9, -0.15), (0.8, 0.35), (0, 0.65))]
    track.add(shapes.loft(rings), paint, pose(at, track.random.uniform(0, 60)))


def oak(track: Track, tall: float) -> None:
    """Leans out over -X."""
    random = track.random
    track.add(shapes.loft([[point + Vector((lean, 0, 0)) for point in shapes.circle(radius, y, 6)]
                           for radius, y, lean in ((1.5, -0.6, 0), (0.8, 0.9, 0), (0.62, 4, -0.2),
                                                   (0.4, tall, -0.9))], caps=False), BARK)
    paint = random.choice(LEAVES)
    crown(track, (-0.8, tall + 1, 0), 3.4, paint)
    for x, z in ((-3.8, random.uniform(-2, 2)), (2.2, random.uniform(-3, 3))):
        tip = (x, tall - random.uniform(0, 1.2), z)
        track.add(shapes.tube([(-0.3, tall * 0.58, 0), tip], 0.22, 4), BARK)
        crown(track, tip, random.uniform(2, 2.7), paint)


def fern(track: Track, size: float) -> None:
    for frond in range(5):
        corners = [Vector(corner) * size for corner in ((0, 0, 0), (-0.2, 0.6, 0.45),
                                                        (0, 0.62, 1.15), (0.2, 0.6, 0.45))]
        track.add(shapes.Shape(corners, [[0, 1, 3], [1, 2, 3]]), FERN,
                  pose(ORIGIN, frond * 72 + track.random.uniform(-20, 20)))


def flowers(track: Track) -> None:
    petal = Paint(track.random.choice(("#fff6dc", "#ffd83a", "#8fb4ff")), texels=0.1)
    for foot in shapes.circle(0.4, 0, 4):
        track.add(shapes.lathe([(0.13, 0.25), (0, 0.38)], 4, caps=False), petal,
                  pose(foot * track.random.uniform(0.4, 1.6)))


def ruin(track: Track) -> None:
    """A trunk that has fallen across two crags."""
    for x in (-8.5, 8.5):
        track.rock((x, 0, 0), (6, 8 + x * 0.06, 6), ROCK, corners=24)
    track.pipe([(-11, 7.4, -1), (0, 8.4, 0), (11, 8.6, 1)], 0.9, BARK.but(top="#6fa036"), 7)
    for x in (-4.5, -3.2, -0.5, 2.4, 3.3, 5):
        track.add(shapes.lathe([(0, -track.random.uniform(1.4, 2.6)), (0.25, 0)], 3, caps=False),
                  FERN, pose((x, 8, -0.6 + x * 0.09)))


def verge(track: Track, side: int) -> None:
    random = track.random

    def spots(count: int, near: float, far: float) -> list[Vector]:
        places = [(side * random.uniform(near, far),
                   (step + random.random() * 0.7) * LENGTH / count)
                  for step in range(count)]
        return [Vector((x, height(x, z) - 0.05, z)) for x, z in places]

    for spot in spots(5, 7.2, 9) + spots(4, 13, 19):
        with track.place(spot, (0 if side > 0 else 180) + random.uniform(-30, 30)):
            oak(track, random.uniform(8.5, 11))
    for spot in spots(11, 19, 36):
        with track.place(spot, random.uniform(0, 360)):
            props.far_pine(track, random.uniform(13, 21), PINE, 3)
    for spot in spots(24, 5, 7.5):
        with track.place(spot):
            fern(track, random.uniform(0.7, 1.3))
    for spot in spots(9, 4.9, 6.5):
        with track.place(spot):
            flowers(track)
    for spot in spots(8, 8, 15):
        crown(track, spot + Vector((0, 0.5, 0)), random.uniform(1.2, 2), random.choice(LEAVES))
    for spot in spots(9, 5.4, 6.4):
        size = random.uniform(0.7, 1.6)
        track.rock(spot - Vector((0, 0.15, 0)), (size, size * 0.7, size * 1.3), ROCK, corners=10)


def wood() -> None:
    track = Track("rush_forest")
    ground(track)
    for side in (-1, 1):
        verge(track, side)
    with track.place((0, 0, 44)):
        ruin(track)
    # Stands in for the light that leaves let through.
    for z in range(0, LENGTH, 16):
        track.glow((0, 5.5, z + 6), "#ffe9a0", 3.2)
    track.save_track(LOOK)


def bed(x: float, z: float) -> float:
    """The ground round the mere, which meets the wood's at both ends."""
    sunk = min(4 * sin(pi * z / LENGTH), 1) * min(max((52 - abs(x)) / 14, 0), 1)
    return height(x, z) * (1 - sunk) - 1.2 * sunk


def colossus(track: Track) -> None:
    """The head and a hand of a machine that sank here long ago."""
    rust = Paint("#a8663a", top="#6fa036", vary=0.2, texels=0.4)
    dark = Paint("#2d3436", texels=0.2)
    with track.place((15, -2.4, 40), 215, -8, 12):
        track.box(ORIGIN, (9, 9, 8), rust, 0.9, taper=0.85)
        track.box((0, 4, 3.4), (6.6, 2.6, 1), dark)
        track.panel((-1.6, 4.6, 3.95), 1.7, 1.2, Paint("#58f0ff", glow=2.5, texels=0.02))
        track.panel((1.6, 4.6, 3.95), 1.7, 0.4, ROCK)
        track.pipe([(3, 8, 0), (3.4, 12, 0), (4.8, 13.5, 0)], 0.25, dark, 4)
        crown(track, (-1.5, 9.3, 0), 2.6, LEAVES[2])
    with track.place((-12, -1, 27), 160, 0, 10):
        track.box(ORIGIN, (2.2, 3, 2), dark)
        track.box((0, 2.8, 0), (4.2, 3.2, 1.8), rust, 0.4)
        for x, tall in ((-1.5, 8.4), (-0.1, 9.2), (1.4, 8.7)):
            track.pipe([(x, 5.8, 0), (x * 1.3, tall - 1, 0.2), (x * 1.3, tall, 1.4)], 0.6, rust, 4)


def shore(track: Track, side: int) -> None:
    random = track.random
    track.sheet([side * x for x in (0, EDGE, 6.6, 13, 19, 38, 52, 70)],
                lambda x, z: bed(x, z) - 0.06, Paint("#4d7f2a", smooth=True, texels=0.2))
    track.box((side * (EDGE + 0.1), -0.3, LENGTH / 2), (0.4, 0.45, LENGTH), BARK)
    for post in range(2, LENGTH, 6):
        track.add(shapes.lathe([(0.2, -0.6), (0.17, 1), (0, 1.1)], 4, caps=False), BARK,
                  pose((side * (EDGE + 0.4), 0, post), roll=random.uniform(-6, 6)))
    for _ in range(22):
        at = (side * random.uniform(6, 20), WATER + 0.03, random.uniform(6, LENGTH - 6))
        track.add(shapes.Shape(shapes.circle(random.uniform(0.4, 0.9), 0, 6), [list(range(6))]),
                  Paint(random.choice(("#4f9f38", "#86bd3e")), texels=0.1), pose(at))
    for _ in range(7):
        x, z = side * random.uniform(5.8, 11), random.uniform(5, LENGTH - 5)
        for foot in shapes.circle(0.4, 0, 4):
            track.add(shapes.lathe([(0.09, 0), (0, random.uniform(1.4, 2.4))], 3, caps=False), FERN,
                      pose(foot + Vector((x, WATER, z)), roll=random.uniform(-12, 12)))
    for step in range(9):
        x, z = side * random.uniform(43, 54), (step + 0.5) * LENGTH / 9
        with track.place((x, bed(x, z), z)):
            props.far_pine(track, random.uniform(15, 23), PINE, 3)


def mere() -> None:
    track = Track("rush_forest_mere", 384)
    track.sheet((-EDGE, 0, EDGE), lambda x, z: 0,
                Paint("#c39a62", "planks", tile=5, finish=Finish(0.7, 0), texels=2.2), 16)
    track.sheet((-48, -16, 16, 48), lambda x, z: WATER,
                Paint("#2f9aa6", "ice", tile=14, smooth=True, finish=RIPPLED, texels=0.4), 16)
    for side in (-1, 1):
        shore(track, side)
    colossus(track)
    track.save_track(LOOK)


wood()
mere()
