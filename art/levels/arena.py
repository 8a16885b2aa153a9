"""The arena: a snowy clearing at dusk."""

from math import hypot, tau
from typing import Any, Hashable

from mathutils import Vector

from kit import level_props as props
from kit import level_shapes as shapes
from kit.finish import GLASS
from kit.level import ORIGIN, Level, pose
from kit.level_paint import Paint, rgb
from levels import _mech, _wilds
from levels._wilds import RADIUS, bearing_of, ease, polar, wave

LOOK: dict[str, Any] = {
    "sun": {"direction": list(polar(_wilds.SUN_BEARING, 1, 0.36).normalized()),
            "color": "#ffe0c8", "strength": 0.85},
    "ambient": {"sky": "#5c92ee", "ground": "#6f7fb8", "strength": 0.52},
    "sky": {"top": "#101a4a", "horizon": "#6874b2", "bottom": "#56609a", "aurora": "#20d098",
            "stars": 0.9, "clouds": 0.35},
    "fog": {"color": "#6874b2", "start": 30, "end": 400},
    "rim": {"color": "#9cc4ff", "strength": 1},
    "fill": 1.4,
    "exposure": 1.2,
    "bloom": 1,
}
POND = Vector((13, 0, -5.5))
POND_RADIUS = 5.2
TRUNK_RADIUS = 0.55
BARE_HEIGHT = 9.0
GROUND = Paint(lambda at: rgb("#f4f7fd").lerp(rgb("#cfdcf2"), ease(wave(at.x, at.z, 7), -0.2, 0.6)),
               "snow", tile=5, smooth=True, texels=1.5)
SLOPES = GROUND.but(texture=None, texels=0.25)
DRIFT = props.SNOW.but(texture=GROUND.texture, tile=GROUND.tile)
ICE = Paint(lambda at: rgb("#3a9ce0").lerp(rgb("#a8e8ff"), ease((at - POND).length, 1, 5.6)),
            "ice", tile=5, texels=GROUND.texels)
CRYSTAL = Paint("#2f86d6", fade="#d8fbff", vary=0.3, finish=GLASS, texels=0.5)
PEBBLE = Paint("#77809a", vary=0.3)
DECK = Paint("#9aa5bd", "plates", tile=2.4, texels=1.3)

# Bearing, distance, and the spot that the lamps are aimed at.
MASTS = ((-40, 22, (-7, -14)), (50, 25, (11, -16)), (-95, 10.5, (-4.5, 0)), (114, 25, (16, 9)),
         (-128, 27, (-17, 11)), (178, 26, (1, 19)))


class Clearing(Level):
    def chunk_of(self, point: Vector) -> Hashable:
        """Wedges, as the camera looks outwards: six near and eight far."""
        turn = bearing_of(point.x, point.z) % 360
        return ("near", turn // 60) if point.xz.length < RADIUS + 4 else ("far", turn // 45)


def ground(level: Level) -> None:
    def relief(x: float, z: float) -> float:
        dunes = 0.62 * wave(x + z * 0.5, z * 1.7, 7) + 0.2 * wave(x, z, 2.6)
        return _wilds.ground_height(x, z) + dunes

    def paint(at: Vector) -> Paint:
        if (at - POND).length < POND_RADIUS - 0.1:
            return ICE
        return GROUND if at.xz.length < 38.5 else SLOPES

    rings = [(1 + ring * 1.85, 2.1) for ring in range(18)]
    rings += [(RADIUS + 0.2, 2.2), (36.3, 2.4), (38.5, 2.8), (43, 5), (51, 8), (63, 11), (80, 14),
              (104, 18)]
    spots = [point for radius, gap in rings
             for point in shapes.circle(radius, 0, round(tau * radius / gap))
             if (point - POND).length > POND_RADIUS + 0.8]
    spots += [POND + point for radius, count in ((0, 1), (2.6, 9), (POND_RADIUS, 22))
              for point in shapes.circle(radius, 0, count)]
    level.add(shapes.terrain([spot.xz for spot in spots], _wilds.ground_height, relief), paint)
    level.collider((0, -2, 0), (2 * RADIUS + 6, 2, 2 * RADIUS + 6))
    for bearing in range(0, 360, 30):
        with level.place(POND + polar(bearing, POND_RADIUS), -bearing):
            props.drift(level, 3.8, 0.14, level.random.uniform(1.1, 2.2), DRIFT)


def great_pine(level: Level) -> None:
    height = level.random.uniform(20, 23)
    level.lathe(ORIGIN, [(0.8, 0), (TRUNK_RADIUS, 0.6), (TRUNK_RADIUS, BARE_HEIGHT),
                         (0.2, height - 4)], Paint("#7a5a4a", "bark", tile=2.2, smooth=True), 9)
    props.boughs(level, BARE_HEIGHT + 0.4, height, 4, 6, 6, snow=props.SNOW.but(texels=0.4))
    props.drift(level, 3.6, 0.14, 3.6, DRIFT)
    level.collide(shapes.lathe([(TRUNK_RADIUS, 0), (TRUNK_RADIUS, height - 4)], 10), "hull")
    level.entity("tree", ORIGIN, radius=TRUNK_RADIUS, height=BARE_HEIGHT)


def crystals(level: Level, size: float) -> None:
    for index in range(7):
        length = size * (1 if index == 0 else level.random.uniform(0.35, 0.7))
        lean = 6 if index == 0 else level.random.uniform(16, 34)
        shard = shapes.lathe([(length * 0.1, -0.1), (length * 0.15, length * 0.72), (0, length)],
                             5, caps=False)
        level.add(shard, _mech.CORE if index in (2, 5) else CRYSTAL,
                  pose(ORIGIN, index * 60) @ pose((0, 0, size * 0.14 * (index > 0)), pitch=lean))
    level.collide(shapes.lathe([(size * 0.33, 0), (size * 0.33, size * 0.7)], 6), "hull")
    level.lamp((0, size * 1.25, 0), "#3fd2ff", size * 0.85)


def deck(level: Level, width: float, height: float, depth: float) -> None:
    """A loading platform with a ramp in front and steps on its left."""
    level.box(ORIGIN, (width - 0.2, height - 0.25, depth - 0.2), Paint("#3b4258", "ribs", tile=2.6))
    level.box((0, height - 0.25, 0), (width, 0.24, depth), props.HAZARD)
    level.panel((0, height, depth / 2 - 0.15), width - 0.3, depth - 0.3, DECK, pitch=-90)
    level.collider(ORIGIN, (width, height, depth))
    level.ramp((0, 0, depth / 2 + height * 1.75), (3.4, height, height * 3.5), DECK, 180)
    level.stairs((width / 2 + height, 0, 0), (2.6, height, height * 2), props.STEEL, -90)
    for x in (-1, 1):
        level.panel((x * (width / 2 - 0.8), height * 0.35, depth / 2 - 0.08), 0.8, 0.12, props.LAMP)
        level.lamp((x * (width / 2 - 0.8), height * 0.6, depth / 2 + 0.5), props.AMBER, 1)


def supplies(level: Level) -> None:
    case = Paint("#c98a2e", top=props.SNOW_COLOUR)
    props.crate(level, 1.5, case)
    with level.place((1.5, 0, 0.3), 20):
        props.crate(level, 1.1, case.but(colour="#4f7a78"))
    with level.place((0.3, 0, 1.25)):
        props.barrel(level, Paint("#b8402c", top=props.SNOW_COLOUR))


def obstacles(level: Level) -> None:
    x: float
    z: float
    for bearing in range(30, 360, 60):
        with level.place(polar(bearing - 8 * (bearing in (30, 90)), 18 + 2 * (bearing == 90))):
            great_pine(level)
    with level.place((-2, 0, -28), 8):
        _mech.wreck(level)
    with level.place((-12.5, 0, -6.5), 50):
        _mech.severed_hand(level)
    for x, z, yaw, colour in ((-24, -11, 62, "#b8432f"), (25, 3.5, 100, "#2f8088"),
                              (-8, 25, 15, "#d08a26"), (14, -25, -28, "#2f8088")):
        with level.place((x, 0, z), yaw):
            props.container(level, colour, snow=True)
            props.drift(level, 9, 0.14, 5, DRIFT)
    for x, z, size in ((-22, 19.5, 4), (9, 26, 4.4), (26.5, -9, 3.6), (-7.5, 8, 2.2), (20, 21, 3)):
        with level.place((x, 0, z), x * 20):
            level.rock(ORIGIN, (size * 1.2, size * 0.7, size), props.STONE, corners=22, solid=True)
            props.drift(level, size * 1.9, 0.14, size * 1.7, DRIFT)
    for x, z, size in ((16, -11, 3.6), (8.2, -1.5, 1.9), (-28.5, -2, 3.2), (1, 30.5, 2.6)):
        with level.place((x, 0, z), x * 30):
            crystals(level, size)
    for x, z, yaw, extent in ((-23, 7, 100, (7, 1.2, 5.5)), (16.5, 12.5, -125, (6.5, 0.8, 5))):
        with level.place((x, 0, z), yaw):
            deck(level, *extent)
    for x, z, yaw in ((-16, -23, 30), (-15, 26, 160)):
        with level.place((x, 0, z), yaw):
            supplies(level)


def tracks(level: Level, start: Vector, bend: Vector, end: Vector) -> None:
    """The tread marks of something heavy, along a curve."""
    def along(share: float) -> Vector:
        return start.lerp(bend, share).lerp(bend.lerp(end, share), share)

    count = round((end - start).length / 0.55)
    for step in range(count):
        here, onward = along(step / count), along((step + 1) / count)
        tread = GROUND.but(colour="#aab8d8", texture=None, vary=0.15)
        with level.place(here, 180 - bearing_of(onward.x - here.x, onward.z - here.z)):
            for side in (-1, 1):
                level.panel((side * 0.9, 0.012, 0), 0.55, 0.2, tread, side * 14, -90)


def litter(level: Level) -> None:
    """Things too low to stumble on, which give the open snow a scale."""
    tracks(level, polar(-60, 33), Vector((2, 0, -12)), polar(152, 33))
    for index in range(130):
        spot = polar(level.random.uniform(0, 360), 3 + 30 * level.random.random() ** 0.8)
        if (spot - POND).length < POND_RADIUS + 0.5:
            continue
        size = level.random.uniform(0.3, 0.7)
        with level.place(spot, level.random.uniform(0, 360)):
            if index % 5 == 0:
                level.beam((0, 0, 0), (0, 0.09, size * 1.3), size, 0.06,
                           props.RUST if index % 2 else props.STEEL)
            else:
                level.rock(ORIGIN, (size, 0.14, size * 0.7),
                           PEBBLE if index % 2 else props.SNOW, corners=9)


def masts(level: Level) -> None:
    for bearing, distance, (x, z) in MASTS:
        foot = polar(bearing, distance)
        with level.place(foot, 180 - bearing_of(x - foot.x, z - foot.z)):
            props.floodlight(level, 8.5)
            level.collider(ORIGIN, (0.7, 8.5, 0.7))
            level.lamp((0, 8.7, 1.3), "#ffa21c", 13.5, (0, 0, hypot(x - foot.x, z - foot.z)), 72)
    for start, aim in (((-13, 9, -17.8), (-2, 6.5, -28)), ((17.6, 9, -16.6), (-1, 6, -28))):
        level.lamp(start, "#ffb060", 17, aim, 52)
    level.lamp((-9.4, 8.7, 0.4), "#ffb060", 8, (-12.5, 3, -6.5), 55)


def markers(level: Level) -> None:
    level.entity("player_start", (0, 0, 7), yaw=180)
    for bearing in (-58, -27, 42, 86, 124, 152, -163, -112):
        level.entity("enemy_spawn", polar(bearing, 31), -bearing)
    for x, z in ((0, -9), (13, -5.5), (-13, 11), (4, 20)):
        level.entity("pickup_spawn", (x, 0, z))


def build() -> None:
    level = Clearing("arena")
    for part in (_wilds.mountains, _wilds.foundry, _wilds.forest, _wilds.boundary, ground,
                 obstacles, litter, masts, markers):
        part(level)
    # The title shows this level, so every visit to the web export waits for its light map.
    level.save(LOOK, "final", fidelity=84)


if __name__ == "__main__":
    build()
