"""Props that several levels share. Each stands at the origin facing +Z: use `Level.place`."""

from math import cos, sin, tau

from mathutils import Vector

from . import level_shapes as shapes
from .finish import CAST, GLOSS, METAL
from .level import ORIGIN, Level, pose
from .level_paint import Paint

SNOW_COLOUR = "#eef3fb"
AMBER = "#ffa23e"
SNOW = Paint(SNOW_COLOUR, smooth=True)
STONE = Paint("#666d84", top=SNOW_COLOUR, vary=0.25)
STEEL = Paint("#737d98", finish=METAL)
IRON = Paint("#383d4e", edge=2.2, finish=CAST)
RUST = Paint("#8a4a2e", vary=0.2)
BARK = Paint("#65483c", vary=0.3)
NEEDLES = Paint("#17403f", fade="#2f6a5c", vary=0.25, texels=0.4)
HAZARD = Paint("#f2b422", "hazard", tile=1.6)
LAMP = Paint("#ffa845", glow=4, texels=0.1)


def star(level: Level, radius: float, y: float, tips: int, notch: float) -> list[Vector]:
    """A ring of drooping tips with raised notches between them."""
    ring = []
    for index in range(tips * 2):
        angle = tau * index / (tips * 2)
        reach = radius * (notch if index % 2 else level.random.uniform(0.9, 1.1))
        ring.append(Vector((reach * sin(angle), y + radius * 0.2 * (index % 2),
                            reach * cos(angle))))
    return ring


def boughs(level: Level, low: float, high: float, radius: float, tiers: int, tips: int = 7,
           needles: Paint = NEEDLES, snow: Paint | None = None) -> None:
    """The crown of a conifer seen from near: 4 triangles a tip and tier, or 8 with snow."""
    pitch = (high - low) / (tiers + 0.8)
    for tier in range(tiers):
        ring = star(level, radius * (1 - tier / (tiers + 0.4)), 0, tips, 0.66)
        peak = Vector((0, pitch * 1.8, 0))
        frame = pose((0, low + tier * pitch, 0), level.random.uniform(0, 360))
        under = [Vector((0, pitch * 0.5, 0))]
        if snow is None:
            level.add(shapes.loft([under, ring, [peak]]), needles, frame)
            continue
        line = [point.lerp(peak, 0.3 if index % 2 else 0.13) for index, point in enumerate(ring)]
        level.add(shapes.loft([under, ring, line], caps=False), needles, frame)
        level.add(shapes.loft([line, [peak]], caps=False), snow, frame)


def far_pine(level: Level, height: float, needles: Paint = NEEDLES, tiers: int = 4) -> None:
    """A conifer for backgrounds: 10 triangles a tier."""
    level.add(shapes.lathe([(height * 0.03, -0.5), (0, height * 0.6)], 4, caps=False),
              BARK.but(texels=needles.texels))
    pitch = height * 0.86 / (tiers + 0.7)
    for tier in range(tiers):
        radius = height * 0.23 * (1 - tier / (tiers + 0.7))
        level.add(shapes.loft([star(level, radius, 0, 3, 0.85), [(0, pitch * 1.7, 0)]]), needles,
                  pose((0, height * 0.14 + tier * pitch, 0), tier * 50))


def drift(level: Level, width: float, height: float, depth: float, paint: Paint = SNOW) -> None:
    """A low, soft mound."""
    rings = [[point * Vector((width / 2, height, depth / 2)) * level.random.uniform(0.9, 1.1)
              for point in shapes.circle(radius, y, 8)]
             for radius, y in ((1, -0.05), (0.6, 0.7), (0, 0.9))]
    level.add(shapes.loft(rings, caps=False), paint)


def crate(level: Level, size: float, paint: Paint, solid: bool = True) -> None:
    level.box(ORIGIN, (size, size, size), paint, size * 0.06, solid=solid)
    for x in (-0.28, 0.28):
        level.box((x * size, 0, 0), (size * 0.1, size * 1.02, size * 1.04), IRON.but(top=paint.top))


def barrel(level: Level, paint: Paint, solid: bool = True) -> None:
    level.cylinder(ORIGIN, 0.4, 1.1, paint, 8, solid=solid)
    for y in (0.25, 0.78):
        level.add(shapes.lathe([(0.425, y), (0.425, y + 0.08)], 8, caps=False), IRON)


def railing(level: Level, length: float, paint: Paint = STEEL, height: float = 1) -> None:
    """Runs along X. It is not solid."""
    posts = max(1, round(length / 1.6))
    for post in range(posts + 1):
        level.box((length * (post / posts - 0.5), 0, 0), (0.07, height, 0.07), paint)
    for y in (height / 2, height):
        level.beam((-length / 2, y, 0), (length / 2, y, 0), 0.09, 0.06, paint)


def container(level: Level, colour: str, snow: bool = False, solid: bool = True) -> None:
    """A freight container, 6 m along X."""
    frame = Paint("#30303a", fade=colour, finish=GLOSS)
    level.box((0, 0.1, 0), (5.9, 2.4, 2.3), Paint(colour, "ribs", tile=2.6))
    for z in (-1.14, 1.14):
        for x in (-2.92, 2.92):
            level.box((x, 0, z), (0.22, 2.62, 0.22), frame)
        for y in (0, 2.42):
            level.box((0, y, z), (5.7, 0.17, 0.16),
                      IRON if y == 0 else Paint(colour, finish=GLOSS))
    for z in (-0.7, -0.25, 0.25, 0.7):
        level.box((2.98, 0.15, z), (0.06, 2.3, 0.06), Paint("#aab0bd", finish=METAL))
    for yaw in (0, 180):
        with level.place(yaw=yaw):
            level.panel((-1.5, 1.5, 1.17), 1.7, 0.5, Paint("#e4e0d6"))
            level.panel((-1.9, 1.2, 1.17), 0.9, 0.16, Paint("#e4e0d6"))
    if snow:
        level.box((0, 2.5, 0), (5.9, 0.34, 2.4), SNOW.but(edge=1), 0.15, taper=0.94)
    if solid:
        level.collider(ORIGIN, (6.05, 2.7, 2.5))


def floodlight(level: Level, height: float, solid: bool = True) -> None:
    """A lattice mast whose bank of lamps looks down along +Z. Add the light with `Level.lamp`."""
    level.box(ORIGIN, (1.7, 0.8, 1.7), HAZARD, taper=0.88, solid=solid)
    level.box((0, 0.8, 0), (1.5, 0.12, 1.5), SNOW, taper=0.85)
    legs = [(foot, Vector((foot.x * 0.35, height, foot.z * 0.35)))
            for foot in shapes.circle(0.6, 0.8, 3)]
    for index, (foot, head) in enumerate(legs):
        level.add(shapes.tube([foot, head], 0.09, 3), IRON)
        pair = (legs[index], legs[index - 1])
        for rung in range(5):
            ends = [Vector.lerp(*pair[step % 2], step / 5) for step in (rung, rung + 1)]
            level.add(shapes.tube(ends, 0.05, 3), STEEL)
    with level.place((0, height - 0.3, 0.1), pitch=28):
        level.box(ORIGIN, (2.5, 1.35, 0.45), IRON.but(top=SNOW_COLOUR))
        level.box((0, 1.35, 0.2), (2.7, 0.1, 0.9), STEEL.but(top=SNOW_COLOUR))
        for x in (-0.8, 0, 0.8):
            for y in (0.12, 0.72):
                level.panel((x, y, 0.24), 0.64, 0.48, LAMP)
