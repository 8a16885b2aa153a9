"""The arena's landmark: a war machine that sat down against the rocks and never rose."""

from kit import level_props as props
from kit.finish import CHROME
from kit.level import ORIGIN, Level, pose
from kit.level_paint import Paint
from kit import level_shapes as shapes

ARMOUR = Paint("#7f93a0", "plates", tile=4.4, top=props.SNOW_COLOUR, edge=1.7, texels=1.3)
MARKED = ARMOUR.but(colour="#a8402f")
JOINT = props.IRON.but(colour="#454b60", top=props.SNOW_COLOUR)
PISTON = Paint("#b8c0cc", smooth=True, finish=CHROME)
EYE = Paint("#ff2a14", glow=5, texels=0.1)
CORE = Paint("#3fd0ff", glow=2, texels=0.1)


def hinge(level: Level, at: shapes.Point, radius: float, width: float) -> None:
    half = width / 2
    level.add(shapes.lathe([(radius * 0.45, -half - 0.2), (radius, -half), (radius, half),
                            (radius * 0.45, half + 0.2)], 8), JOINT, pose(at, roll=90))


def limb(level: Level, start: shapes.Point, end: shapes.Point, girth: float, taper: float,
         paint: Paint = ARMOUR, solid: bool = False) -> None:
    """A dark strut from joint to joint, with armour round its middle."""
    level.beam(start, end, girth * 0.55, girth * 0.55, JOINT)
    first, last = ([a + (b - a) * share for a, b in zip(start, end)] for share in (0.16, 0.9))
    level.beam(first, last, girth, girth, paint, girth * 0.13, taper, solid)


def head(level: Level) -> None:
    level.cylinder((0, -0.7, 0), 0.8, 1, JOINT, 8)
    level.box(ORIGIN, (2.9, 2.1, 2.9), ARMOUR, 0.35, taper=0.82)
    level.box((0, 0.65, 1.25), (2.35, 0.85, 0.5), props.IRON)
    level.box((0, 1.45, 1.2), (2.8, 0.4, 1.2), MARKED, 0.12)
    level.box((0, -0.25, 1.2), (1.7, 0.85, 0.9), JOINT, 0.15, taper=1.2)
    level.prism((0, 0, 1.5), [(-1, 0.95), (-0.25, 0.8), (-0.25, 1.1), (-1, 1.4)], 0.06, EYE)
    level.prism((0, 0, 1.5), [(0.25, 0.8), (1, 0.95), (1, 1.4), (0.25, 1.1)], 0.06, props.RUST)
    level.beam((1.35, 1, -0.4), (2, 4.6, -1.2), 0.2, 0.6, JOINT, taper=0.3)
    level.beam((-1.35, 1, -0.4), (-1.6, 2.6, -0.8), 0.2, 0.6, JOINT, taper=0.7)


def torso(level: Level) -> None:
    for rib in range(3):
        level.box((0, rib * 0.75, 0), (3.4 + rib * 0.4, 0.62, 2.9), JOINT, 0.15)
    level.box((0, 2.2, 0), (5, 4.4, 3.9), ARMOUR, 0.5, taper=(1.5, 1.15))
    for side in (-1, 1):
        level.beam((side * 1.9, 0, 1.1), (side * 2.2, 2.6, 1.3), 0.3, 0.3, PISTON)
        level.box((side * 2.05, 4.3, 2), (2, 1.8, 0.9), MARKED, 0.22, taper=(1.2, 1))
        for vent in range(3):
            level.box((side * 1.85, 3 + vent * 0.38, 1.95), (1.2, 0.18, 0.4), props.IRON)
        level.lathe((side * 2, 4.5, -2.4),
                    [(0.8, 0), (0.8, 3.2), (0.6, 3.4), (0.6, 4.6 + side * 0.7)], props.RUST, 7)
    with level.place((0, 3.9, 1.9), pitch=90):
        level.lathe(ORIGIN, [(1.15, 0), (0.95, 0.5)], props.IRON, 10)
        level.lathe((0, 0.5, 0), [(0.62, 0), (0, 0.12)], CORE, 10)
    with level.place((0, 6.75, 0.9), yaw=-16, pitch=17, roll=9):
        head(level)
    with level.place((-4.9, 4.7, 0), roll=14):
        level.box(ORIGIN, (3.3, 2.9, 4), MARKED, 0.5, taper=0.78)
        level.panel((0, 0.55, 1.96), 2, 0.6, props.HAZARD, pitch=-8)
    with level.place((4.7, 4.9, 0), roll=-10):
        level.box(ORIGIN, (2.9, 2.9, 3.8), ARMOUR, 0.35)
        for x in (-0.62, 0.62):
            for y in (0.85, 2.05):
                level.add(shapes.lathe([(0.48, 0), (0.42, 0.25), (0, 0.05)], 6, caps=False),
                          props.IRON, pose((x, y, 1.88), pitch=90))
    for x, z, drop in ((4.2, 0.9, 3.6), (4.9, 0.2, 2.4), (4.5, -0.6, 4.4)):
        level.pipe([(x, 5, z), (x + 0.5, 5 - drop / 2, z), (x + 0.9, 5 - drop, z + 0.2)], 0.13,
                   props.RUST, 4)


def legs(level: Level) -> None:
    level.box(ORIGIN, (5.4, 2.4, 4), ARMOUR, 0.4, taper=0.85, solid=True)
    level.box((0, 0.2, 2), (1.5, 2, 0.9), MARKED, 0.2, taper=(1.4, 1))
    hip, knee, ankle = (2.6, 1.5, 0.6), (4.2, 4.9, 3.8), (4.6, 0.9, 5.6)
    limb(level, hip, knee, 2, 1.15)
    hinge(level, knee, 1.15, 2.2)
    limb(level, knee, ankle, 1.9, 1.3, MARKED)
    level.box((4.7, 0, 6.4), (2.9, 1.3, 4.2), ARMOUR, 0.3, 8, (0.8, 0.7))
    level.collider((4.1, 0, 3.9), (3, 4.5, 9), yaw=12)
    hip, knee, ankle = (-2.3, 1.2, 0.8), (-3.4, 1.4, 4.4), (-4.2, 1, 8)
    limb(level, hip, knee, 2.1, 1.1)
    hinge(level, knee, 1.15, 2.2)
    limb(level, knee, ankle, 1.9, 1.25, MARKED)
    with level.place((-4.3, -0.2, 8.2), -14, 10, 12):
        level.box(ORIGIN, (2.8, 4, 1.2), ARMOUR, 0.3, taper=(0.8, 0.7))
        for tread in range(4):
            level.box((0, 0.6 + tread * 0.8, 0.55), (2.1 - tread * 0.1, 0.4, 0.3), JOINT)
    level.collider((-3.4, 0, 4.9), (2.7, 2.5, 8.4), yaw=-14)


def cannon_arm(level: Level) -> None:
    shoulder, elbow, muzzle = (-5.6, 6.4, 0), (-7.4, 3.9, 0.3), (-8.3, -0.3, 2.6)
    limb(level, shoulder, elbow, 1.6, 1)
    hinge(level, elbow, 0.95, 1.7)
    limb(level, elbow, muzzle, 2, 1.25, solid=True)


def severed_hand(level: Level) -> None:
    """The missing forearm, reaching out of the snow."""
    level.collider(ORIGIN, (2.3, 3, 2.3))
    with level.place((0, -0.5, -0.2), pitch=10):
        level.box(ORIGIN, (2.3, 2.7, 2.1), MARKED, 0.3, taper=0.8)
        level.cylinder((0, 2.6, 0), 0.6, 0.6, JOINT, 8)
        level.box((0, 3.1, 0), (1.7, 1.5, 0.9), ARMOUR, 0.18, taper=(1.2, 0.9))
        for x, curl in ((-0.72, 0.5), (0, 0.1), (0.72, 0.3)):
            knuckle = (x * 1.3, 5.6 - curl * 0.4, 0.2 + curl)
            level.beam((x, 4.5, 0), knuckle, 0.5, 0.5, JOINT)
            level.beam(knuckle, (x * 1.4, 6.3 - curl, 1 + curl), 0.55, 0.55, ARMOUR, taper=0.5)
        level.beam((0.8, 3.5, 0.1), (1.7, 4.4, 0.9), 0.55, 0.55, ARMOUR, taper=0.6)


def wreck(level: Level) -> None:
    legs(level)
    with level.place((0, 2.1, -0.2), yaw=6, pitch=4, roll=7):
        torso(level)
        level.collider(ORIGIN, (6, 6.6, 3.9))
    cannon_arm(level)
    level.rock((0.5, 0, -3.6), (11, 6.5, 6), props.STONE, corners=22, solid=True)
    level.lamp((0, 5.6, 3.6), "#55e6ff", 1.9)
