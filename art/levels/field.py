"""The pieces from which the game assembles the horde's field, and its look."""

from math import cos, sin, tau

from mathutils import Vector

from kit import level_props as props
from kit import level_shapes as shapes
from kit.level import ORIGIN, Level, pose
from kit.level_paint import Paint, rgb
from levels import _wilds, arena

# Nothing is baked here, so the sun does the floodlights' work.
LOOK = {
    **arena.LOOK,
    "sun": {"direction": [-0.8727, 0.2182, 0.4364], "color": "#ffc484", "strength": 1.5},
    "ambient": {"sky": "#3c84f0", "ground": "#4a58a8", "strength": 0.5},
    "sky": {"top": "#070c34", "horizon": "#4a4c9c", "bottom": "#323a80", "aurora": "#20d098",
            "stars": 0.9, "clouds": 0.3},
    "fog": {"color": "#3c4490", "start": 30, "end": 330},
}
TILE = 40
CELLS = 8
WALL_LENGTH = 20
CAMERA_ROOM = 14  # behind the wall, for a player who backs up to it


def swell(x: float, z: float) -> float:
    """From about -1 to 1, and the same on opposite edges of the tile."""
    u, v = tau * x / TILE, tau * z / TILE
    return (sin(u + 2 * v) + cos(3 * u - v + 1) + sin(2 * u + 3 * v + 4)) / 2.5


def ground(level: Level) -> None:
    def colour(at: Vector) -> Vector:
        return rgb("#f4f7fd").lerp(rgb("#d5e0f3"), 0.5 + 0.4 * swell(at.z, at.x))

    steps = [TILE * (step / CELLS - 0.5) for step in range(CELLS + 1)]
    level.add(shapes.terrain([(x, z) for x in steps for z in steps], lambda x, z: 0,
                             lambda x, z: 0.4 * swell(x, z)),
              Paint(colour, "snow", tile=5, smooth=True))


def rock(level: Level) -> None:
    stone = props.STONE.but(colour="#6c7490")
    level.rock(ORIGIN, (3.7, 2.8, 3.5), stone, corners=24)
    for foot in shapes.circle(1.4, 0, 4):
        level.rock(foot, (1.5, level.random.uniform(0.8, 1.5), 1.5), stone, corners=12)


def pine(level: Level) -> None:
    level.cylinder(ORIGIN, 0.4, 2, props.BARK, 6, 0.8)
    props.boughs(level, 0.6, 9.5, 2.2, 6, 6, Paint("#25605a", vary=0.25), props.SNOW)
    props.drift(level, 4, 0.5, 4)


def wreck(level: Level) -> None:
    """A war machine's head, half sunk."""
    armour = Paint("#8497a6", top=props.SNOW_COLOUR)
    props.drift(level, 4.2, 0.6, 4.2)
    with level.place((0, -0.3, -0.1), pitch=-8, roll=12):
        level.box(ORIGIN, (3.1, 2.7, 2.9), armour, 0.4, taper=0.82)
        level.box((0, 1.1, 1.2), (2.4, 0.85, 0.5), props.IRON)
        level.box((0, 1.9, 1.1), (2.8, 0.45, 1.2), armour.but(colour="#b8432f"), 0.12)
        level.box((0, 0.2, 1.2), (1.8, 0.85, 0.9), props.STEEL, 0.15, taper=1.2)
        level.prism((0, 0, 1.46), [(-1, 1.4), (-0.25, 1.25), (-0.25, 1.55), (-1, 1.85)], 0.06,
                    props.LAMP)
        level.beam((1.3, 1.6, -0.4), (1.8, 4.6, -1), 0.2, 0.6, props.IRON, taper=0.3)
        level.add(shapes.lathe([(0.6, -1.7), (0.8, 0), (0.6, 1.7)], 8), props.RUST,
                  pose((0, 1.3, -0.2), roll=90))


def mast(level: Level) -> None:
    level.lathe(ORIGIN, [(2, 0), (1.8, 1.1)], Paint("#8b90a0", top=props.SNOW_COLOUR, vary=0.2), 8)
    with level.place((0, 1, 0)):
        props.floodlight(level, 8, solid=False)


def wall(level: Level) -> None:
    """Its two ends have one section, so lengths join. It is low, for the camera to see over."""
    section = ((3, -0.1), (1.9, 0.9), (1.1, 1.6), (0, 1.9), (-1.1, 1.6), (-1.9, 0.9), (-3, -0.1))
    rings = []
    for step in range(11):
        rough = 0.3 * (0 < step < 10)
        rings.append([(WALL_LENGTH * (0.5 - step / 10),
                       y - level.random.uniform(0, 2 * rough) * (y > 0),
                       z + level.random.uniform(-rough, rough)) for z, y in section])
    bank = shapes.loft(rings)
    bank.faces = [face for face in bank.faces if any(bank.points[i].y > 0 for i in face)]
    level.add(bank, props.SNOW)
    for index, x in enumerate((-8, -5.5, -2, 1.5, 4.5, 7.5)):
        size = level.random.uniform(1.5, 2.2)
        level.rock((x, 0, 1.8 if index % 2 else -1.8), (size * 1.3, size, size),
                   props.STONE.but(colour="#6c7490"), corners=13)
    for index in range(9):
        behind = CAMERA_ROOM + 6 * (index % 3) + level.random.uniform(0, 4)
        along = WALL_LENGTH * (index / 9 - 0.45)
        with level.place((along, 0, -behind), level.random.uniform(0, 360)):
            props.far_pine(level, level.random.uniform(9, 16), _wilds.FAR_NEEDLES, 3)


def build() -> None:
    for piece in (ground, rock, pine, wreck, mast, wall):
        level = Level(f"field_{piece.__name__}")
        piece(level)
        level.save_model(shade=piece is not ground)
    mountains = Level("field_range")  # round the smallest field; the game scales it up
    with mountains.place((0, -3, 0)):
        _wilds.mountains(mountains)
    mountains.save_model(shade=False)
    Level("field").save_look(LOOK)


if __name__ == "__main__":
    build()
