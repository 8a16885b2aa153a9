"""A small walled yard with a shed: the shortest whole level, to copy from."""

from kit import level_props as props
from kit.level import Level
from kit.level_paint import Paint
from kit.level_rooms import Opening, room

LOOK = {
    "sun": {"direction": [-0.6, 0.55, 0.4], "color": "#ffe2bd", "strength": 1.3},
    "ambient": {"sky": "#93b0de", "ground": "#6b625c", "strength": 0.8},
    "sky": {"top": "#3f6fc0", "horizon": "#c4d3e6", "bottom": "#8d97a6", "clouds": 0.4},
    "fog": {"color": "#c4d3e6", "start": 30, "end": 200},
}
PAVING = Paint("#9a948c", "flagstones", tile=3, texels=1.5)
BRICK = Paint("#a85c44", "bricks")
PLATE = Paint("#77839a", "plates")


def build() -> None:
    level = Level("yard")
    room(level, (0, 0, 0), (32, 4, 32), PAVING, BRICK, trim=props.IRON)
    room(level, (-8, 0.02, -9), (10, 3.4, 8), PLATE, PLATE, PLATE, props.HAZARD,
         south=[Opening(-2, 3), Opening(2.5, 2, 1.2, sill=1.2)], east=[Opening(0, 3)])
    level.strip((-11, 3.3, -9), (-5, 3.3, -9), "#5ff0e0")
    level.lamp((-8, 2.6, -9), "#5ff0e0", reach=3)
    level.box((9, 0, -10), (8, 1.2, 6), PLATE, bevel=0.05, solid=True)
    level.stairs((7, 0, -5.8), (3, 1.2, 2.4), props.STEEL, yaw=180)
    level.ramp((11, 0, -5), (3, 1.2, 4), props.HAZARD, yaw=180)
    level.pipe([(2, 0, -15.5), (2, 3, -15.5), (15.9, 3, -15.5)], 0.2, props.RUST.but(smooth=True))
    for x, z, yaw in ((-5, 3, 10), (6, 5, 40), (7.6, 4, 0)):
        with level.place((x, 0, z), yaw):
            props.crate(level, 1.4, Paint("#b98a4a"))
    level.entity("player_start", (0, 0, 11), yaw=180)
    for x, z in ((-8, -9), (0, -13), (-13, 13), (13, 13)):
        level.entity("enemy_spawn", (x, 0.02, z))
    level.save(LOOK)


if __name__ == "__main__":
    build()
