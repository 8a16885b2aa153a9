"""The adventure starter's level: a ruined sea fort, climbed from its landing to its beacon.

Its gaps are at most 2.6 m wide and its ledges 1.2 m high, which the guards can leap too."""

from math import cos, radians, sin

from kit import level_props as props
from kit.folders import ADVENTURE
from kit.level import ORIGIN, Level
from kit.level_paint import Paint
from kit.level_shapes import Point

LOOK = {
    "sun": {"direction": [-0.66, 0.5, -0.56], "color": "#ffd9a4", "strength": 1.6},
    "ambient": {"sky": "#8fb0e6", "ground": "#4f8490", "strength": 0.8},
    "sky": {"top": "#2f6cc8", "horizon": "#f6d8b8", "bottom": "#f6d8b8", "clouds": 0.5},
    "fog": {"color": "#f0d6bc", "start": 50, "end": 330},
    "rim": {"color": "#ffe4c0", "strength": 0.7},
    "exposure": 1.05,
}
SEA_LEVEL, SEA_BED = -3.5, -4.2
WARD, TERRACE, BASTION, KEY_TOWER, KEEP, SUMMIT = 1.2, 4.2, 5.6, 8.6, 14.2, 19.2


class Water(Paint):
    """Has a material of its own, for materials/sea.json to replace."""

    def material_name(self) -> str:
        return "Sea"


MASONRY = Paint("#3f5c62", "bricks", tile=4, fade="#d8c4a4", texels=0.35)
WALL = Paint("#cdbb9e", "bricks", tile=4, texels=0.7)
PAVING = Paint("#b4ac9c", "flagstones", tile=3.5, texels=1.4)
COPING = Paint("#e2d6bc", edge=1.15, vary=0.12, texels=0.6)
STEPS = Paint("#b8ac96", vary=0.2)
CLIFF = Paint("#3c4c58", fade="#8c8a8c", top="#6c9c48", vary=0.3, texels=0.15)
FAR_CLIFF = CLIFF.but(texels=0.03)
TURF = Paint("#6c9c48", smooth=True, texels=0.8)
PINE = Paint("#1f5040", fade="#6aa458", vary=0.3, texels=0.25)
TIMBER = Paint("#a87848", "planks")
ROOF = Paint("#1f7f88", vary=0.15, texels=0.3)
CLOTH = Paint("#b02838", texels=0.3)
GOLD = Paint("#ffc030", glow=2.5, texels=0.1)
TEAL = Paint("#19e0c8", glow=2, texels=0.1)


def pier(level: Level, x: float, z: float, width: float, depth: float, top: float) -> None:
    """A block of masonry that stands in the sea, with a paved top and rocks at its foot."""
    with level.place((x, 0, z)):
        level.box((0, SEA_BED, 0), (width + 0.6, top - SEA_BED - 0.5, depth + 0.6), MASONRY,
                  taper=(1 - 1.1 / (width + 0.6), 1 - 1.1 / (depth + 0.6)))
        level.box((0, top - 0.5, 0), (width, 0.48, depth), COPING.but(texels=0.3), bevel=0.08)
        level.panel((0, top, depth / 2 - 0.35), width - 0.7, depth - 0.7, PAVING, pitch=-90)
        level.collider((0, SEA_BED, 0), (width, top - SEA_BED, depth))
        for _ in range(round((width + depth) / 5)):
            bearing = radians(level.random.uniform(0, 360))
            out = 1 / max(abs(sin(bearing)), abs(cos(bearing)))
            size = level.random.uniform(3, 5.5)
            level.rock((sin(bearing) * out * width / 2, SEA_BED, cos(bearing) * out * depth / 2),
                       (size, min(size, top - SEA_BED - 2), size), CLIFF, corners=11)


def battlements(level: Level, at: Point, length: float, yaw: float = 0) -> None:
    """A low wall along X, too toothed to stand on."""
    with level.place(at, yaw):
        level.box(ORIGIN, (length, 0.8, 0.6), WALL)
        teeth = round(length / 2)
        for tooth in range(teeth):
            level.box((length * ((tooth + 0.5) / teeth - 0.5), 0.8, 0), (1.1, 0.6, 0.66), STEPS)
        level.collider(ORIGIN, (length, 1.4, 0.6), fence=1)


def turret(level: Level, at: Point, radius: float, height: float) -> None:
    with level.place(at):
        level.cylinder(ORIGIN, radius, height, WALL.but(texels=0.4), 8, solid=True)
        level.cylinder((0, height, 0), radius + 0.3, 0.4, COPING, 8)
        level.lathe((0, height + 0.4, 0), [(radius + 0.3, 0), (0, radius * 2.2)], ROOF, 8)


def pine(level: Level, at: Point, height: float = 6) -> None:
    with level.place(at):
        props.drift(level, 3.4, 0.25, 3.4, TURF)
        level.cylinder(ORIGIN, 0.25, height * 0.5, props.BARK, 5, solid=True)
        props.boughs(level, height * 0.42, height, height * 0.24, 3, 5, PINE)


def banner(level: Level, at: Point, length: float = 4) -> None:
    level.prism(at, [(-0.7, 0), (-0.7, -length), (0, 0.6 - length), (0.7, -length), (0.7, 0)], 0.08,
                CLOTH)


def checkpoint(level: Level, at: Point, yaw: float = 0) -> None:
    level.lathe(at, [(1.5, 0), (1.4, 0.05)], props.IRON, 12)
    level.cylinder(at, 1.2, 0.06, TEAL, 12)
    level.cylinder(at, 1.05, 0.07, COPING, 12)
    level.entity("checkpoint", at, yaw)


def scatter(level: Level, kind: str, y: float, *spots: tuple[float, float]) -> None:
    for x, z in spots:
        level.entity(kind, (x, y, z), yaw=180)


def stones(level: Level, *places: Point) -> None:
    for x, top, z in places:
        pier(level, x, z, 4, 4, top)
        level.entity("cog", (x, top, z))


def landing(level: Level) -> None:
    pier(level, 0, 0, 10, 12, 0)
    level.entity("player_start", (0, 0, -1))
    pine(level, (-3.6, 0, 4.3), 5)
    for x, z, yaw in ((3.6, 3.9, 10), (3.7, 2.5, -15)):
        with level.place((x, 0, z), yaw):
            props.crate(level, 1.2, Paint("#b98a4a"))
    level.entity("cog", (3.6, 1.2, 3.9))
    stones(level, (0, 0.4, 10.2), (-2, WARD, 16.5))


def ward(level: Level) -> None:
    pier(level, 0, 29, 18, 16, WARD)
    checkpoint(level, (-2, WARD, 23.5))
    level.stairs((0, WARD, 34), (5, TERRACE - WARD, 6), STEPS)
    for side in (-1, 1):
        battlements(level, (side * 8.6, WARD, 30), 13, 90)
        turret(level, (side * 8.2, WARD, 22), 1.1, 3.4)
        banner(level, (side * 5.5, TERRACE - 0.4, 36.9), 2.2)
    pine(level, (6.3, WARD, 34.5))
    scatter(level, "guard", WARD, (4, 31))
    scatter(level, "cog", WARD, (-6.5, 35), (-5, 35), (5.5, 25))
    scatter(level, "repair", WARD, (-6.5, 33.5))


def terrace(level: Level) -> None:
    pier(level, 0, 45, 24, 16, TERRACE)
    checkpoint(level, (0, TERRACE, 46))
    for side in (-1, 1):
        level.box((side * 7, TERRACE, 53), (10, 7, 2), WALL, solid=True)
        turret(level, (side * 4.2, TERRACE, 52.6), 1.8, 9)
        turret(level, (side * 11.4, TERRACE - 2, 53.4), 1.5, 10)
        banner(level, (side * 8, TERRACE + 6.4, 51.9))
    level.box((0, TERRACE + 4.2, 53), (4, 2.8, 2), WALL, solid=True)
    battlements(level, (0, TERRACE + 7, 52.3), 22)
    battlements(level, (7.5, TERRACE, 37.4), 8)
    with level.mover("Door", "slide", (0, TERRACE, 53), type="door", travel=(0, 3.9, 0),
                     seconds=1.6, sound="lift_motor"):
        level.box(ORIGIN, (4, 4.2, 0.3), TIMBER, solid=True)
        for y in (0.5, 3.3):
            level.box((0, y, 0), (4, 0.3, 0.4), props.IRON)
        level.box((0, 1.2, 0), (1.1, 1.5, 0.44), props.IRON, bevel=0.08)
        level.prism((0, 1.5, 0), [(-0.22, 0), (0.22, 0), (0.1, 0.45), (0.26, 0.68), (0, 0.92),
                                  (-0.26, 0.68), (-0.1, 0.45)], 0.5, GOLD)
    pine(level, (9.5, TERRACE, 40), 7)
    scatter(level, "guard", TERRACE, (-1, 39.5), (8, 49), (-8, 49))


def way_to_the_key(level: Level) -> None:
    stones(level, (-16.5, 4.6, 46), (-23, BASTION, 48))
    pier(level, -33.5, 48, 12, 14, BASTION)
    checkpoint(level, (-30.5, BASTION, 51))
    battlements(level, (-33.5, BASTION, 54.6), 11)
    level.stairs((-36, BASTION, 44), (4, KEY_TOWER - BASTION, 6), STEPS, yaw=180)
    pine(level, (-37.5, BASTION, 52))
    scatter(level, "guard", BASTION, (-29.5, 46), (-33, 50))
    scatter(level, "repair", BASTION, (-30, 42.5))
    pier(level, -35, 36, 10, 10, KEY_TOWER)
    battlements(level, (-35, KEY_TOWER, 31.4), 9)
    battlements(level, (-39.6, KEY_TOWER, 36.5), 8, 90)
    turret(level, (-39.6, KEY_TOWER - 2, 31.4), 1.5, 7)
    level.entity("key", (-36.5, KEY_TOWER, 33.5))
    level.entity("brute", (-35, KEY_TOWER, 35))
    stones(level, (-25.5, 6.4, 36.5))  # the short way back, too high to climb
    pier(level, -17.8, 38.5, 6.4, 3.6, TERRACE)


def ferry(level: Level, name: str, at: Point, travel: Point) -> None:
    with level.mover(name, "slide", at, travel=travel, when="always", seconds=3, wait=0.8):
        level.box((0, -0.3, 0), (3.2, 0.3, 3.2), TIMBER, solid=True)
        level.lathe((0, -1, 0), [(0.5, 0), (1.3, 0.7)], props.IRON, 8)
        level.lathe((0, -1.5, 0), [(0, 0), (0.45, 0.5)], TEAL, 8)


def way_to_the_whetstone(level: Level) -> None:
    ferry(level, "First ferry", (14.4, TERRACE, 45), (8.2, 0, 0))
    stones(level, (27, TERRACE, 45))
    ferry(level, "Second ferry", (27, TERRACE, 40.6), (0, 2, -8.2))
    pier(level, 27, 26.5, 7, 7, TERRACE + 2)
    pine(level, (29, TERRACE + 2, 24.5))
    scatter(level, "whetstone", TERRACE + 2, (26.5, 26))
    scatter(level, "cog", TERRACE + 2, (24.8, 24.5), (24.8, 28), (29, 28))


def court(level: Level) -> None:
    pier(level, 0, 61.5, 18, 17, TERRACE)
    checkpoint(level, (0, TERRACE, 56.5))
    for side in (-1, 1):
        level.box((side * 8.5, TERRACE, 62), (1, 4, 16), WALL, solid=True)
        battlements(level, (side * 8.6, TERRACE + 4, 62), 15, 90)
        level.box((side * 7.5, TERRACE, 70.5), (3, 4, 1), WALL, solid=True)
        level.box((side * 2.1, TERRACE, 69.9), (0.3, KEEP - TERRACE, 0.2), props.IRON)
        banner(level, (side * 4.1, KEEP - 1, 69.9), 5)
    with level.mover("Lift", "lift", (0, TERRACE + 0.15, 68), travel=(0, KEEP - TERRACE - 0.13, 0),
                     seconds=4, sound="lift_motor"):
        level.box((0, -0.2, 0), (3.8, 0.2, 3.8), TIMBER, solid=True)
        for x in (-1.8, 1.8):
            level.box((x, -0.21, 0), (0.24, 0.24, 3.84), TEAL)
    for number, at in enumerate(((6.5, TERRACE, 57), (5.3, TERRACE, 56.4))):
        with level.mover(f"Crate {number + 1}", "crate", at, yaw=25 * number, mass=25):
            props.crate(level, 1, Paint("#b98a4a"))
    pine(level, (-6.2, TERRACE, 57))
    scatter(level, "guard", TERRACE, (-5.5, 66), (5.5, 66))
    scatter(level, "brute", TERRACE, (0, 64.5))
    scatter(level, "cog", TERRACE, (-6.5, 68.5), (6.5, 68.5))


def summit(level: Level) -> None:
    pier(level, 0, 76, 12, 12, KEEP)
    checkpoint(level, (0, KEEP, 74.5))
    for side in (-1, 1):
        battlements(level, (side * 5.6, KEEP, 76), 11, 90)
    scatter(level, "repair", KEEP, (-3.5, 79.5))
    stones(level, (2, 15.2, 86.3), (8.3, 16.2, 87), (9.5, 17.2, 93.3), (9.5, 18.2, 99.6))
    pier(level, -3.8, 101, 18, 16, SUMMIT)
    battlements(level, (-3.8, SUMMIT, 108.6), 17)
    battlements(level, (-12.4, SUMMIT, 101), 14, 90)
    with level.place((-7, SUMMIT, 102)):
        for x, z in ((-2.4, -2.4), (-2.4, 2.4), (2.4, -2.4), (2.4, 2.4)):
            level.box((x, 0, z), (0.9, 5.5, 0.9), WALL, solid=True)
        level.box((0, 5.5, 0), (6.4, 0.7, 6.4), COPING, bevel=0.1)
        turret(level, (0, 6.2, 0), 2.5, 6)
        level.lathe((0, 9.2, 0), [(2.56, 0), (2.56, 1.6)], GOLD, 8)
        level.lathe(ORIGIN, [(0.7, 0), (0.35, 0.6), (0.9, 1.1)], props.IRON, 8, solid=True)
        level.cylinder((0, 1.1, 0), 0.7, 0.05, GOLD, 8)
        level.lamp((0, 2.2, 0), "#ffb050", reach=2)
        level.entity("beacon", ORIGIN)
    scatter(level, "guard", SUMMIT, (2.5, 96), (2, 104))
    level.entity("brute", (-2.5, SUMMIT, 101), yaw=90)


def surroundings(level: Level) -> None:
    level.cylinder((0, SEA_LEVEL - 0.1, 50), 400, 0.1, Water("#1c7890", texels=0.002), 8)
    for bearing in range(0, 360, 20):
        size = level.random.uniform(14, 34)
        with level.place((0, SEA_BED, 50), bearing + level.random.uniform(-7, 7)), \
                level.place((0, 0, level.random.uniform(95, 170))):
            height = size * level.random.uniform(0.5, 1)
            level.rock(ORIGIN, (size * 1.5, height, size), FAR_CLIFF, corners=18)
            level.rock((size * 0.7, 0, -3), (size * 0.6, height * 0.5, size * 0.6), FAR_CLIFF)
            for x in (-0.15, 0.02, 0.14):
                with level.place((x * size, height * 0.8, 0)):
                    props.far_pine(level, level.random.uniform(8, 12), PINE.but(texels=0.03), 3)


def build() -> None:
    level = Level("fort", chunk=48, ground=SEA_LEVEL, content=ADVENTURE)
    for part in (landing, ward, terrace, way_to_the_key, way_to_the_whetstone, court, summit,
                 surroundings):
        part(level)
    level.save(LOOK, "final")


if __name__ == "__main__":
    build()
