"""The foundry's machinery. Each piece stands at the origin, faces +Z and brings its own light."""

from math import cos, sin, tau

from kit import level_props as props
from kit import level_shapes as shapes
from kit.finish import CAST, CHROME, GLOSS, METAL
from kit.level import ORIGIN, Level, pose
from kit.level_paint import Paint

FIRE = "#ff7a22"
TEAL = "#2fe6d2"
MOLTEN = Paint("#ff5a0c", glow=2.2, texels=0.1)
SLAG = Paint("#b82404", glow=1, texels=0.02)
COOLANT = Paint("#12c8b8", glow=1.2, texels=0.1)
IRON = Paint("#444b59", edge=2.2, finish=CAST, texels=0.6)
STEEL = Paint("#8792a0", finish=METAL, texels=0.6)
BRICK = Paint("#6b4a40", "bricks", texels=0.7)
COPPER = Paint("#c4774a", smooth=True, finish=METAL, texels=0.5)
VERDIGRIS = Paint("#2c6f70", finish=GLOSS, texels=0.6)
GOLD = Paint("#e0a848", vary=0.3, finish=CHROME)
HAZARD = Paint("#d89a22", "hazard", tile=1.6)


def disc(level: Level, y: float, radius: float, paint: Paint, sides: int = 10) -> None:
    level.add(shapes.Shape(shapes.circle(radius, y, sides), [list(range(sides))]), paint)


def ring(level: Level, y: float, inner: float, outer: float, paint: Paint, sides: int = 20) -> None:
    level.add(shapes.lathe([(outer, y), (inner, y)], sides, caps=False), paint)


def effect(level: Level, name: str, y: float) -> None:
    level.entity("effect", (0, y, 0), effect=f"dungeon_{name}")


def furnace(level: Level) -> None:
    level.box(ORIGIN, (3.6, 2.7, 2.4), BRICK, taper=0.86, solid=True)
    level.box((0, 2.7, 0), (3.4, 0.3, 2.4), IRON)
    level.lathe((0, 3, 0), [(0.95, 0), (0.55, 0.7), (0.55, 1.7), (0.7, 1.8)], IRON, 6)
    with level.place((0, 4.81, 0)):
        disc(level, 0, 0.5, MOLTEN, 6)
        effect(level, "flame", 0.1)
    level.box((0, 0, 1.15), (2.3, 1.9, 0.3), IRON, taper=(0.8, 1))
    for x in (-0.6, -0.2, 0.2, 0.6):
        level.panel((x, 0.3, 1.31), 0.28, 1.25, MOLTEN)
    level.lamp((0, 1.2, 2.4), FIRE, 3)


def crucible(level: Level) -> None:
    level.lathe(ORIGIN, [(0.8, 0), (1.35, 0.7), (1.45, 1.6), (1.2, 1.6), (1.15, 1.4)],
                IRON.but(top="#14151a"), 10)
    disc(level, 1.45, 1.2, SLAG)
    disc(level, 1.47, 0.85, MOLTEN, 7)
    effect(level, "melt", 1.5)
    for x in (-1.55, 1.55):
        level.box((x, 0, 0), (0.35, 1.5, 1.1), HAZARD, taper=(1, 0.5))
    level.collider(ORIGIN, (3.4, 2, 2.7))
    level.lamp((0, 3.2, 0), FIRE, 3.4)


def press(level: Level) -> None:
    level.box(ORIGIN, (3.4, 0.8, 1.9), HAZARD, taper=0.94)
    for x in (-1.25, 1.25):
        level.box((x, 0.8, 0), (0.55, 2.3, 1.1), VERDIGRIS)
    level.box((0, 3.1, 0), (3.4, 0.7, 1.4), VERDIGRIS, 0.12)
    level.cylinder((0, 2.1, 0), 0.3, 1, STEEL, 6)
    level.box((0, 1.5, 0), (1.4, 0.6, 1.1), IRON)
    level.box((0, 0.8, 0), (1.1, 0.2, 0.8), MOLTEN)
    level.collider(ORIGIN, (3.4, 3.8, 1.9))
    level.lamp((0, 1.3, 1.6), FIRE, 1.8)


def tank(level: Level) -> None:
    level.cylinder(ORIGIN, 1.15, 0.6, IRON, 8)
    level.add(shapes.lathe([(0.9, 0.6), (0.9, 2)], 8, caps=False), COOLANT)
    level.lathe((0, 2, 0), [(1.1, 0), (1.1, 0.3), (0.5, 0.75)], IRON, 8)
    level.cylinder((0, 2.75, 0), 0.32, 0.15, COPPER, 6)
    level.pipe([(0, 2.8, 0), (0, 3.1, 0), (1.25, 3.1, 0), (1.25, 0.3, 0)], 0.11, COPPER, 5)
    for foot in shapes.circle(1, 0.6, 4):
        level.box(foot, (0.28, 1.4, 0.28), IRON, yaw=45)
    level.collide(shapes.lathe([(1.15, 0), (1.15, 2.7)], 8), "hull")
    for x, z in ((-1.4, -1.4), (1.4, 1.4)):
        level.lamp((x, 3.2, z), TEAL, 2)


def pillar(level: Level) -> None:
    level.box(ORIGIN, (1.6, 0.7, 1.6), HAZARD, taper=0.85)
    level.box((0, 0.7, 0), (1.1, 2.6, 1.1), IRON)
    level.box((0, 2.2, 0), (1.14, 0.16, 1.14), COOLANT)
    level.box((0, 3.3, 0), (1.2, 0.4, 1.2), STEEL, taper=1.25)
    level.collider(ORIGIN, (1.5, 3.7, 1.5))


def brazier(level: Level) -> None:
    level.lathe(ORIGIN, [(0.45, 0), (0.2, 0.4), (0.55, 1)], IRON, 6)
    level.lathe((0, 1, 0), [(0.44, 0), (0, 0.3)], SLAG, 6)
    effect(level, "flame", 1.25)
    level.collider(ORIGIN, (0.8, 1.2, 0.8))
    level.lamp((0, 2.3, 0), FIRE, 2.7)


def crates(level: Level) -> None:
    for at, size, yaw in (((-0.4, 0, 0), 1.3, 5), ((0.8, 0, 0.3), 0.9, 30),
                          ((-0.3, 1.3, 0), 0.8, 40)):
        level.box(at, (size, size, size), Paint("#8a6644", "planks", tile=1.3), yaw=yaw)
        level.box((at[0], at[1], at[2]), (size * 0.2, size * 1.03, size * 1.04), IRON, yaw=yaw)
    level.collider((0.1, 0, 0.1), (2.5, 1.3, 1.5))


def ingots(level: Level) -> None:
    for x, y in ((-0.55, 0), (0, 0), (0.55, 0), (-0.28, 0.3), (0.28, 0.3), (0, 0.6)):
        level.box((x, y, 0), (0.52, 0.3, 1.4), GOLD, taper=(0.7, 0.9))
    level.collider(ORIGIN, (1.6, 0.9, 1.4))


def scrap(level: Level) -> None:
    level.rock(ORIGIN, (2.8, 1.1, 2.4), props.RUST.but(colour="#553a30"), corners=12, solid=True)
    teeth = [((0.9 if step % 4 < 2 else 0.65) * cos(tau * step / 28),
              (0.9 if step % 4 < 2 else 0.65) * sin(tau * step / 28)) for step in range(28)]
    level.add(shapes.prism(teeth, 0.2), STEEL, pose((0.2, 1, 0.3), 20, -40))
    level.beam((-0.4, 0.5, 0), (-1.2, 1.9, -0.4), 0.25, 0.25, VERDIGRIS)


def belt(level: Level) -> None:
    """An assembly line of half-made heads, 8 m along X."""
    level.box(ORIGIN, (8, 0.7, 1.6), HAZARD.but(top="#20242c"))
    level.box((0, 0.7, 0), (7.8, 0.06, 1.2), Paint("#3c424c", "ribs"))
    for x in (-3, -1, 1, 3):
        level.box((x, 0.76, 0), (0.7, 0.5, 0.6), STEEL, taper=0.8)
        level.box((x, 0.98, 0), (0.5, 0.1, 0.6), MOLTEN)
    level.collider(ORIGIN, (8, 0.8, 1.6))


def emblem(level: Level) -> None:
    """A ring in the floor that marks the middle of a big fight."""
    ring(level, 0.02, 2.7, 3.3, HAZARD)
    ring(level, 0.02, 2.45, 2.55, COOLANT)
    disc(level, 0.02, 1.5, Paint("#555d68", "grate", tile=1.5), 8)
    level.lamp((0, 5, 0), "#9fe8e4", 3.6)


def drain(level: Level) -> None:
    """A grille with the fire showing through."""
    level.panel((0, 0.015, 0.9), 1.8, 1.8, IRON, pitch=-90)
    for x in (-0.6, -0.3, 0, 0.3, 0.6):
        level.panel((x, 0.03, 0.7), 0.1, 1.4, MOLTEN, pitch=-90)
    level.lamp((0, 1.1, 0), FIRE, 1.3)


def litter(level: Level) -> None:
    """Offcuts that lie at the foot of a wall, too low to be in the way."""
    for _ in range(3):
        at = (level.random.uniform(-0.8, 0.8), 0, level.random.uniform(0.35, 0.8))
        size = (level.random.uniform(0.3, 1.1), level.random.uniform(0.06, 0.2), 0.3)
        level.box(at, size, level.random.choice((STEEL, VERDIGRIS, props.RUST)).but(texels=0.3),
                  yaw=level.random.uniform(0, 180))


def rails(level: Level) -> None:
    """10 m of track along X, with a cart of ore."""
    for step in range(9):
        level.panel((step * 1.2 - 4.8, 0.02, 0.8), 0.3, 1.6, Paint("#3a2c26"), pitch=-90)
    for z in (-0.5, 0.5):
        level.box((0, 0, z), (10, 0.09, 0.1), STEEL)
    level.box((3, 0.2, 0), (1.5, 0.9, 1), props.RUST, taper=1.25, solid=True)
    level.rock((3, 1.1, 0), (1.5, 0.35, 1), MOLTEN, corners=9)
    level.lamp((3, 2.4, 0), FIRE, 2)
