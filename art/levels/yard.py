"""A small walled yard with a shed: the shortest whole level, to copy from."""

from kit import level_props as props
from kit.level import Level
from kit.level_paint import Paint
from kit.level_rooms import Opening, room

LOOK = {
    "sun": {"direction": [-0.6, 0.5, 0.4], "color": "#ffdcae", "strength": 1.5},
    "ambient": {"sky": "#93b0de", "ground": "#6b625c", "strength": 0.8},
    "sky": {"top": "#3f6fc0", "horizon": "#c4d3e6", "bottom": "#8d97a6", "clouds": 0.4},
    "fog": {"color": "#c4d3e6", "start": 35, "end": 160},
    "rim": {"color": "#bcd8ff", "strength": 0.8},
    "exposure": 1.1,
}
PAVING = Paint("#b0a898", "flagstones", tile=3, texels=1.5)
BRICK = Paint("#6f8496", "bricks")
PLATE = Paint("#77839a", "plates")
DOOR = Paint("#d08a2c", "ribs")
GRASS = Paint("#5c7f45", texels=0.1)
PINE = Paint("#1f5040", fade="#5f9a58", vary=0.3, texels=0.1)


def surroundings(level: Level) -> None:
    level.cylinder((0, -0.6, 0), 70, 0.5, GRASS, 12)
    for bearing in range(0, 360, 6):
        with level.place(yaw=bearing), level.place((0, 0, level.random.uniform(27, 48))):
            props.far_pine(level, level.random.uniform(9, 17), PINE)
    for bearing in range(0, 360, 90):
        with level.place(yaw=bearing):
            level.box((0, 4, 16.15), (33, 0.3, 0.7), props.HAZARD)
            level.collider((0, 4, 16), (32.3, 8, 0.3), fence=1)
            for x in (-12, -4, 4, 12):
                level.box((x, 0, 16.1), (0.9, 4.7, 0.6), props.IRON, bevel=0.06)
                level.panel((x, 2.2, 15.78), 0.25, 1.2, props.LAMP, yaw=180)
                level.lamp((x, 2.8, 15.2), props.AMBER, reach=1.5)


def movers(level: Level) -> None:
    with level.mover("Shed door", "slide", (-10, 0.02, -4.62), travel=(2.9, 0, 0), seconds=0.6,
                     reach=3.5, sound="lift_motor"):
        level.box((0, 0, 0), (3.2, 2.75, 0.14), DOOR, bevel=0.03, solid=True)
        level.box((0, 0.2, 0), (3, 0.35, 0.18), props.HAZARD)
        level.box((1.25, 1.1, 0), (0.1, 0.6, 0.3), props.IRON)
    with level.mover("Lift", "lift", (-14.6, 0.15, -9), travel=(0, 3.77, 0), sound="lift_motor"):
        level.box((0, -0.2, 0), (2.5, 0.2, 2.8), PLATE, solid=True)
        for z in (-1.3, 1.3):
            level.box((0, -0.21, z), (2.52, 0.23, 0.22), props.HAZARD)
    for z in (-10.2, -7.8):
        level.box((-15.93, 0, z), (0.12, 4, 0.25), props.IRON)
    for number, at in enumerate(((-5.5, 0, -3.4), (-4.3, 0, -3.1), (-5, 1.03, -3.3))):
        with level.mover(f"Crate {number + 1}", "crate", at, yaw=25 * number, mass=25):
            props.crate(level, 1, Paint("#c7553a"))


def build() -> None:
    level = Level("yard")
    room(level, (0, 0, 0), (32, 4, 32), PAVING, BRICK, trim=props.IRON)
    room(level, (-8, 0.02, -9), (10, 3.4, 8), PLATE, PLATE, PLATE, props.HAZARD,
         south=[Opening(-2, 3), Opening(2.5, 2, 1.2, sill=1.2)], east=[Opening(0, 3)])
    level.box((-8, 3.43, -9), (10.4, 0.49, 8.4), PLATE, bevel=0.04)
    level.strip((-11, 3.3, -9), (-5, 3.3, -9), "#5ff0e0")
    level.lamp((-8, 2.6, -9), "#5ff0e0", reach=3)
    level.box((9, 0, -10), (8, 1.2, 6), PLATE, bevel=0.05, solid=True)
    level.stairs((7, 0, -5.8), (3, 1.2, 2.4), props.STEEL, yaw=180)
    level.ramp((11, 0, -5), (3, 1.2, 4), props.HAZARD, yaw=180)
    level.pipe([(2, 0, -15.5), (2, 3, -15.5), (15.9, 3, -15.5)], 0.2, props.RUST.but(smooth=True))
    for x, z, yaw in ((-5, 3, 10), (6, 5, 40), (7.6, 4, 0)):
        with level.place((x, 0, z), yaw):
            props.crate(level, 1.4, Paint("#b98a4a"))
    movers(level)
    surroundings(level)
    level.entity("player_start", (0, 0, 11), yaw=180)
    for x, z in ((-8, -9), (0, -13), (-13, 13), (13, 13)):
        level.entity("enemy_spawn", (x, 0.02, z))
    level.save(LOOK)


if __name__ == "__main__":
    build()
