"""Rush's first place: a paved way between graves and through a ruined nave, under the moon."""

from math import cos, pi, sin

from mathutils import Vector

from kit import level_shapes as shapes
from kit.finish import CAST
from kit.level import ORIGIN, pose
from kit.level_paint import Paint, rgb
from levels._track import EDGE, LENGTH, Track, ripple

LOOK = {
    "sun": {"direction": [-0.2, 0.205, 0.96], "color": "#cfc8ff", "strength": 1.0},
    "ambient": {"sky": "#9a86ea", "ground": "#6a5c9c", "strength": 0.8},
    "sky": {"top": "#120830", "horizon": "#6a3fa6", "bottom": "#6a3fa6", "stars": 1,
            "clouds": 0.4},
    "fog": {"color": "#6a3fa6", "start": 18, "end": 125},
    "rim": {"color": "#d6c8ff", "strength": 0.6},
    "exposure": 1.2,
    "bloom": 1,
}
# Obstacles have the moon behind them, and must still stand out from the graves.
ACTORS = {"ambient": {"sky": "#e4e0ff", "ground": "#c0b4d8", "strength": 1}}
FLAME = "#ffa63c"
LANTERN = Paint(FLAME, glow=4, texels=0.05)
STONE = Paint("#77738f", vary=0.3, texels=0.6)
MASONRY = Paint("#7b7696", "bricks", tile=2.5, texels=0.6)
SLATE = Paint("#33294d", texels=0.3, vary=0.2)
RAIL = Paint("#2a2540", finish=CAST, texels=0.1)
PEW = Paint("#4a2c3c", texels=0.2)
GLASS = ("#ff4fd0", "#4f9cff")
DEADWOOD = Paint("#241a30", texels=0.15, vary=0.3)


def height(x: float, z: float) -> float:
    beyond = max(abs(x) - 7, 0)
    return beyond * 0.16 + min(beyond, 6) * 0.11 * ripple(x, z)


def ground(track: Track) -> None:
    def turf(at: Vector) -> Vector:
        return rgb("#3c3a5e").lerp(rgb("#3b5a60"), 0.5 + 0.5 * ripple(at.x * 2, at.z))

    track.sheet((-EDGE, 0, EDGE), lambda x, z: 0,
                Paint("#736d92", "flagstones", tile=4, texels=1.7))
    for side in (-1, 1):
        track.sheet([side * x for x in (EDGE, 7, 10, 14, 19)], height,
                    Paint(turf, "soil", tile=4, smooth=True, texels=0.8))
        track.sheet([side * x for x in (19, 28, 42, 70)], height,
                    Paint(turf, smooth=True, texels=0.2))
        for z in range(1, LENGTH, 2):
            track.box((side * (EDGE + 0.15), -0.05, z),
                      (0.4, track.random.uniform(0.25, 0.34), 1.9),
                      STONE.but(colour="#a29dbd"), yaw=track.random.uniform(-3, 3))


def fence(track: Track) -> None:
    """Eight metres of railings, from a pillar."""
    track.box(ORIGIN, (0.6, 1.7, 0.6), MASONRY)
    track.add(shapes.lathe([(0.56, 1.7), (0.56, 1.85), (0, 2.2)], 4), STONE)
    for y in (0.4, 1.2):
        track.add(shapes.tube([(0, y, 0), (0, y, 8)], 0.04, 3), RAIL)
    for bar in range(1, 12):
        track.add(shapes.lathe([(0.07, 0), (0, 2)], 3, caps=False), RAIL,
                  pose((0, 0, bar * 8 / 12), pitch=track.random.uniform(-4, 4)))


def lantern(track: Track) -> None:
    track.pipe([(0, 0, 0), (0, 3.7, 0), (-0.4, 4.2, 0), (-0.9, 4, 0)], 0.08, RAIL, 4)
    track.lathe((-0.9, 3.25, 0), [(0.16, 0), (0.28, 0.5)], LANTERN, 4)
    track.lathe((-0.9, 3.75, 0), [(0.42, 0), (0, 0.3)], RAIL, 4)
    track.glow((-0.95, 2.9, 0), FLAME, 4.4)


def grave(track: Track) -> None:
    kind = track.random.random()
    if kind < 0.5:
        track.prism(ORIGIN, [(-0.4, -0.3), (0.4, -0.3), (0.42, 0.9), (0.22, 1.2), (-0.22, 1.2),
                             (-0.42, 0.9)], 0.2, STONE)
    elif kind < 0.85:
        track.box((0, -0.3, 0), (0.24, 2.2, 0.2), STONE)
        track.box((0, 1.15, 0), (1.05, 0.24, 0.18), STONE)
    else:
        track.lathe(ORIGIN, [(0.6, -0.3), (0.6, 0.5), (0.38, 0.6), (0.25, 2.7), (0, 3.1)], STONE, 4)


def pumpkin(track: Track) -> None:
    track.lathe(ORIGIN, [(0.25, 0), (0.45, 0.2), (0.42, 0.48), (0, 0.62)],
                Paint("#e2641a", vary=0.25, texels=0.3), 6)
    for x in (-0.12, 0.12):
        track.panel((x, 0.33, 0.41), 0.11, 0.11, LANTERN)
    track.panel((0, 0.18, 0.41), 0.32, 0.08, LANTERN)
    track.glow((0, 0.5, 0.8), FLAME, 0.9)


def bough(track: Track, start: Vector, heading: Vector, length: float, forks: int) -> None:
    end = start + heading.normalized() * length
    track.add(shapes.loft([[start + point for point in shapes.circle(0.1 + 0.13 * forks, 0, 4)],
                           [end + point for point in shapes.circle(0.13 * forks, 0, 4)]],
                          caps=False), DEADWOOD)
    for side in (-1, 1) if forks else ():
        bend = Vector((side * track.random.uniform(0.4, 0.9), 0.15,
                       track.random.uniform(-0.5, 0.5)))
        bough(track, end, heading.normalized() + bend, length * track.random.uniform(0.6, 0.85),
              forks - 1)


def crypt(track: Track, spire: float) -> None:
    track.box((0, -1.5, 0), (6.4, 2, 7.4), STONE)
    track.box((0, 0.5, -0.5), (5, 4, 5), MASONRY)
    track.prism((0, 4.5, 0), [(-3.3, 0), (3.3, 0), (0, 2.4)], 7, SLATE)
    for x in (-2.4, -1.1, 1.1, 2.4):
        track.cylinder((x, 0.5, 3), 0.28, 4, STONE.but(colour="#a29dbd"), 6)
    track.prism((0, 0.5, 2), [(-0.7, 0), (0.7, 0), (0.7, 2.2), (0, 3), (-0.7, 2.2)], 0.1,
                Paint("#ff4fd0", glow=2.5, texels=0.05))
    track.glow((0, 2, 4.2), "#ff4fd0", 3.5)
    track.lathe((0, 5.5, 0), [(1.2, 0), (1.2, spire * 0.4), (1.6, spire * 0.42), (0, spire)],
                SLATE, 4)
    track.panel((0, 5.5 + spire * 0.22, 0.87), 0.5, spire * 0.13, LANTERN)


def arch(track: Track) -> None:
    curve = [(6.3 * cos(pi * step / 8), 5.6 + 3.4 * sin(pi * step / 8), 0) for step in range(9)]
    for start, end in zip(curve, curve[1:]):
        track.beam(start, end, 1, 0.8, MASONRY)
    for x in (-6.3, 6.3):
        track.box((x, 0, 0), (1.3, 6.2, 1.3), MASONRY)
        track.lathe((x, 6.2, 0), [(1.1, 0), (0.5, 0.5), (0, 3)], SLATE, 4)
    track.box((0, 9, 0), (0.35, 2.4, 0.3), STONE)
    track.box((0, 10.3, 0), (1.4, 0.35, 0.28), STONE)


def verge(track: Track, side: int) -> None:
    random = track.random
    for along in range(0, LENGTH, 8):
        with track.place((side * 6.3, 0, along)):
            fence(track)
    for along in range(4 if side > 0 else 20, LENGTH, 32):
        with track.place((side * 5.5, 0, along), 0 if side > 0 else 180):
            lantern(track)
        with track.place((side * 5.5, 0, (along + 13) % LENGTH), 180 + side * 30):
            pumpkin(track)
    for row in (7.8, 10.5, 13.5, 17):
        for step in range(13):
            x, z = side * (row + random.uniform(-0.6, 0.6)), (step + random.random()) * LENGTH / 13
            with track.place((x, height(x, z), z), random.uniform(-20, 20), random.uniform(-9, 9),
                             random.uniform(-9, 9), random.uniform(1, 1.5)):
                grave(track)
    for step in range(6):
        x, z = side * (random.uniform(8, 10) if step % 2 else random.uniform(16, 30)), step * 10.6
        bough(track, Vector((x, height(x, z) - 0.5, z + side * 2 + 3)),
              Vector((-side * 0.15, 1, 0)), random.uniform(3.6, 5), 3)


def graves() -> None:
    track = Track("rush_graveyard")
    ground(track)
    for side in (-1, 1):
        verge(track, side)
    for x, z, spire in ((13, 18, 6), (-14, 52, 5), (-29, 20, 15)):
        with track.place((x, height(x, z), z), 180 + (50 if x > 0 else -50), scale=1 + spire / 40):
            crypt(track, spire)
    with track.place((0, 0, 40)):
        arch(track)
    track.save_track(LOOK, ACTORS)


def lancet(track: Track, colour: str) -> None:
    """A window of stained glass that looks along +Z."""
    glass = Paint(colour, glow=2.2, texels=0.02)
    for x in (-0.75, 0.75):
        corners = [(-0.6, 0), (0.6, 0), (0.6, 4), (0, 5.2), (-0.6, 4)]
        track.add(shapes.Shape([Vector((x + across, y, 0)) for across, y in corners],
                               [[0, 1, 2, 3, 4]]), glass)
    track.add(shapes.lathe([(0.6, 0), (0, 0.05)], 4, caps=False), LANTERN,
              pose((0, 5.7, 0), pitch=90))


def half_bay(track: Track, colour: str, vaulted: bool) -> None:
    """Eight metres of the nave's left side, from a pillar."""
    pale = STONE.but(colour="#a29dbd", vary=0.15)
    track.add(shapes.lathe([(1.1, 0), (1, 1), (0.62, 1.3), (0.62, 6), (1, 6.6)], 6, caps=False),
              pale, pose((7.2, 0, 0)))
    rib = [(7.2, 6.4, 0), (6.3, 8.8, 0), (3.8, 11, 0), (0, 12.6, 0)]
    track.pipe(rib if vaulted else rib[:2], 0.5, pale, 4)
    track.panel((9.6, 0, 4), 8, 10.5 if vaulted else 8.8, MASONRY, -90)
    track.panel((8.6, 0, 0), 2, 8, MASONRY, 180)
    with track.place((9.5, 1.8, 4.6), -90):
        lancet(track, colour)
    track.glow((7.6, 4, 4.6), colour, 3.4)
    for z in (2.6, 5.2):
        track.box((6.6, 0, z), (2.4, 0.55, 0.7), PEW, yaw=track.random.uniform(-12, 12))
    for x, z, tall in ((5.7, -0.7, 0.9), (6, -1.1, 0.6)):
        track.add(shapes.lathe([(0.11, 0), (0.09, tall)], 3, caps=False), pale, pose((x, 0, z)))
        track.add(shapes.lathe([(0.12, tall), (0, tall + 0.4)], 3, caps=False), LANTERN,
                  pose((x, 0, z)))
    track.glow((5.3, 1.4, -1.2), FLAME, 1.3)


def west_front(track: Track) -> None:
    """A gable with a rose window, between two towers."""
    for side in (-1, 1):
        with track.place(scale=(side, 1, 1)):
            track.prism(ORIGIN, [(5.8, 0), (10, 0), (10, 11), (0, 18), (0, 9), (3.6, 7.6),
                                 (5.8, 5)], 1, MASONRY)
            track.box((12, -0.5, 0), (4.6, 15, 4.6), MASONRY)
            track.lathe((12, 14.5, 0), [(3.8, 0), (1.6, 2.5), (0, 10)], SLATE, 4)
            with track.place((12, 6, -2.35), 180):
                lancet(track, GLASS[0])
            track.glow((8, 3, -4), FLAME, 4)
    for petal in range(8):
        with track.place((0, 12.4, -0.55), 180, roll=petal * 45):
            corners = [Vector(at) for at in ((0, 0.4, 0), (0.65, 1.9, 0), (0, 2.6, 0),
                                             (-0.65, 1.9, 0))]
            track.add(shapes.Shape(corners, [[0, 1, 2, 3]]),
                      Paint(GLASS[petal % 2], glow=2.2, texels=0.02))


def nave() -> None:
    track = Track("rush_graveyard_nave", 384)
    floor = Paint("#8d86ad", "checker", tile=6, texels=1.7)
    track.sheet((-EDGE, 0, EDGE), lambda x, z: 0, floor, 16)
    for side in (-1, 1):
        track.sheet([side * x for x in (EDGE, 9.6)], lambda x, z: 0.02,
                    Paint("#4b4568", "flagstones", tile=4, texels=0.7), 16)
        track.sheet([side * x for x in (9.6, 19, 42, 70)], height,
                    Paint("#3c4a5f", smooth=True, texels=0.1), 8)
        for bay in range(LENGTH // 8):
            with track.place((0, 0, bay * 8), scale=(side, 1, 1)):
                half_bay(track, GLASS[(bay + (side > 0)) % 2], bay != 5 and bay + side != 5)
    with track.place((0, 0, 0.6)):
        west_front(track)
    track.save_track(LOOK, ACTORS)


graves()
nave()
