"""What lies round the arena: the boundary, the forest, the mountains and the foundry."""

from math import atan2, cos, degrees, hypot, radians, sin

from mathutils import Vector, noise

from kit import level_props as props
from kit import level_shapes as shapes
from kit.level import ORIGIN, Level
from kit.level_paint import Paint

RADIUS = 34.0  # of the playable ground
CAMERA_REACH = 5.0  # beyond it, so that boughs within this must stop the camera
FOUNDRY_BEARING = 33
SUN_BEARING = -105
FOREST_TREES = 160
FAR_SNOW = Paint(props.SNOW_COLOUR, texels=0.07, vary=0.25)
FAR_ROCK = FAR_SNOW.but(colour="#4c5a80", vary=0.45)
FAR_NEEDLES = Paint("#0f3a3c", fade="#5f9f9c", vary=0.2, texels=0.12)
CONCRETE = Paint("#8b90a0", top=props.SNOW_COLOUR)
WORKS = Paint("#3a3440", texels=0.15)
FURNACE = Paint("#ff7410", glow=3.5, texels=0.05)


def polar(bearing: float, distance: float, y: float = 0) -> Vector:
    """Bearings are degrees clockwise from north, which is -Z."""
    return Vector((distance * sin(radians(bearing)), y, -distance * cos(radians(bearing))))


def bearing_of(x: float, z: float) -> float:
    return degrees(atan2(x, -z))


def apart(bearing: float, other: float) -> float:
    return abs((bearing - other + 180) % 360 - 180)


def ease(value: float, low: float, high: float) -> float:
    share = min(max((value - low) / (high - low), 0), 1)
    return share * share * (3 - 2 * share)


def wave(x: float, z: float, length: float) -> float:
    return noise.noise((x / length, z / length, 0.37))


def ground_height(x: float, z: float) -> float:
    """Flat inside, then a bank, then wooded slopes."""
    distance = hypot(x, z)
    bank = ease(distance, RADIUS + 0.2, RADIUS + 4) * (2.1 + 1.3 * wave(x, z, 6))
    return bank + ease(distance, 42, 100) * (8 + 7 * wave(x, z, 35))


def mountains(level: Level) -> None:
    """One ring of ridges, low where the sun sets and where the foundry stands."""
    rings = []
    for distance, rise in ((92, 0), (112, 0.24), (130, 0.5), (150, 0.74), (172, 1)):
        ring = []
        for step in range(72):
            bearing = -5 * step + level.random.uniform(-1.6, 1.6)
            point = polar(bearing, distance + level.random.uniform(-7, 7))
            crest = polar(bearing, 170)
            peaks = 1 - 2.1 * abs(wave(crest.x, crest.z, 85))
            gap = 0.35 + 0.65 * ease(apart(bearing, SUN_BEARING), 10, 50)
            gap *= 0.6 + 0.4 * ease(apart(bearing, FOUNDRY_BEARING), 6, 24)
            point.y = 2 + rise * gap * (34 + 40 * peaks + level.random.uniform(-7, 7))
            ring.append(point)
        rings.append(ring)
    range_ = shapes.loft(rings, caps=False)
    range_.faces = [triangle for a, b, c, d in range_.faces for triangle in ([c, b, a], [d, c, a])]
    level.add(range_, lambda at: FAR_SNOW if at.y > 30 + 30 * wave(at.x, at.z, 16) else FAR_ROCK)


def forest(level: Level) -> None:
    planted: list[Vector] = []
    while len(planted) < FOREST_TREES:
        bearing = level.random.uniform(-180, 180)
        distance = 39.5 + 52 * level.random.random() ** 1.9
        spot = polar(bearing, distance)
        if any((spot - other).length < 4.2 for other in planted):
            continue
        height = level.random.uniform(8, 15)
        if apart(bearing, FOUNDRY_BEARING) < 15 or apart(bearing, SUN_BEARING) < 24:
            height *= 0.48
        planted.append(spot.copy())
        spot.y = ground_height(spot.x, spot.z) - 0.3
        with level.place(spot, level.random.uniform(0, 360), level.random.uniform(-3, 3)):
            if distance - height * 0.27 < RADIUS + CAMERA_REACH:
                cone = [(height * 0.25, height * 0.14), (0.2, height * 0.9)]
                level.collide(shapes.lathe(cone, 8), "hull")
            if distance < 47:
                level.cylinder(ORIGIN, height * 0.03, height * 0.3, props.BARK.but(texels=0.2), 4)
                props.boughs(level, height * 0.14, height, height * 0.27, 4, 4,
                             props.NEEDLES.but(texels=0.2), props.SNOW.but(texels=0.2))
            else:
                props.far_pine(level, height, FAR_NEEDLES, 4)


def foundry(level: Level) -> None:
    with level.place(polar(FOUNDRY_BEARING, 108, 6), -FOUNDRY_BEARING):
        level.box(ORIGIN, (40, 15, 12), WORKS, taper=0.9)
        level.box((-4, 15, 0), (20, 8, 9), WORKS, taper=0.85)
        level.lathe((14, 12, 0), [(5.5, 0), (3.6, 9), (4, 15)], WORKS, 8)
        level.cylinder((14, 27, 0), 3.7, 0.6, FURNACE, 8)
        for x, height in ((-16, 31), (-9, 42), (-3.5, 37), (2, 45)):
            level.cylinder((x, 0, -1), 2, height, WORKS, 6, 0.55)
            level.cylinder((x, height - 2.4, -1), 1.3, 0.7, FURNACE, 6)
        for x in range(-15, 16, 3):
            level.panel((x, 9.5, 5.9), 1.1, 3.6 if x % 2 else 2.4, FURNACE)
        for x in range(-10, 4, 4):
            level.panel((x, 18, 4.5), 2.6, 1, FURNACE)
        level.lamp((0, 12, 13), "#ff6a14", 30, (0, 22, 0), 150, 1)
        level.lamp((0, 20, -9), "#ff7a14", 100, (0, 24, -50), 125, 2)


def barriers(level: Level) -> None:
    for x in (-2.5, 0, 2.5):
        with level.place((x, 0, 0), level.random.uniform(-5, 5)):
            level.box(ORIGIN, (2.4, 1.5, 0.9), CONCRETE, taper=(1, 0.4))
            level.panel((0, 0.8, 0.32), 2.3, 0.45, props.HAZARD, pitch=-10)
    level.box((3.9, 0, -0.2), (0.14, 3, 0.14), props.IRON)
    level.box((3.9, 3, -0.2), (0.3, 0.36, 0.3), props.LAMP)
    level.lamp((3.9, 3, 0.5), props.AMBER, 2.3)


def boulders(level: Level) -> None:
    for x in (-2.6, 0.2, 2.8):
        size = level.random.uniform(3, 4.8)
        level.rock((x, -0.1, 0.6 - size / 2), (size * 1.1, size * level.random.uniform(0.6, 1.1),
                                               size), props.STONE.but(texels=0.6), x * 40, 14, True)


def scrap(level: Level) -> None:
    level.beam((-3.5, 0, 0), (-1, 4.2, -1.6), 0.45, 0.6, props.RUST, solid=True)
    level.beam((1, 0, 0), (-2.6, 3.2, -1), 0.4, 0.5, props.IRON, solid=True)
    with level.place((0.6, -0.2, -0.4), 8, -24, 9):
        level.box(ORIGIN, (3.4, 2.6, 0.25), Paint("#8a4a2e", "ribs", tile=2.6), solid=True)
    with level.place((4, 1, -1.2), 20, roll=80):
        level.cylinder(ORIGIN, 1.1, 2.6, props.STEEL.but(top=props.SNOW_COLOUR), 8, solid=True)


def bank(level: Level, bearing: float) -> None:
    """A collider for the ground that rises behind a piece of the boundary."""
    points = []
    for aside in (-7.5, 0, 7.5):
        for distance in (RADIUS + 1.5, RADIUS + 3, RADIUS + CAMERA_REACH + 1):
            spot = polar(bearing + aside, distance, -1)
            points += [spot, Vector((spot.x, ground_height(spot.x, spot.z), spot.z))]
    level.collide(shapes.hull(points), "hull")


def boundary(level: Level) -> None:
    """The fence stops no camera, so what is large enough to hide the fight is solid as well."""
    pieces = (boulders, barriers, boulders, scrap)
    for index in range(24):
        bank(level, index * 15)
        with level.place(polar(index * 15, RADIUS + 0.6), -index * 15):
            pieces[index % 4](level)
            level.collider((0, -1, -0.4), (10, 31, 2), fence=1)
