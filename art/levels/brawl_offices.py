"""Brawl's middle floor: cubicles, the server room and a meeting room, high above the street."""

from kit.level_paint import Paint
from levels._office import (BACK, BLUE_LIGHT, DESK_HEIGHT, OAK, RED, RED_LIGHT, SLATE, STEEL, WHITE,
                            Office, daylight)

LOOK = daylight((0.3, 0.55, -0.78), "#fff0d4", 2.5, "#c4dcf4", "#c4d2ec")
FELT = Paint("#c22a34", "carpet", tile=1)


def cubicles(level: Office) -> None:
    level.windows(-7.5, 7.5, 0.8)
    for x in (-5.6, -2.9, 2.6, 5.3):
        level.desk(x, -3.9, FELT)
    level.box((-0.2, 0, -4.3), (1.3, 1, 0.85), WHITE, 0.05, solid=True)
    level.box((-0.3, 1, -4.3), (1, 0.16, 0.75), SLATE)
    level.panel((0.1, 0.75, -3.86), 0.35, 0.14, BLUE_LIGHT)
    level.rug((0, 0, 0.8), 14.4, 2.8, Paint("#7f96b4", "carpet"), FELT)
    level.table((-5.6, 0, 3.8), 2.1, 0.9)
    level.item("monitor", -5.6, 3.8, DESK_HEIGHT, 160)
    level.item("chair", -3.8, 3.4, yaw=40)
    level.cooler(1, -4.4)
    level.plant(6.6, 3.8)
    level.litter(14)


def rack(level: Office, x: float, z: float, height: float) -> None:
    level.box((x, 0, z), (1.05, height, 0.95), SLATE, 0.03, solid=True)
    for unit in range(int(height / 0.32)):
        y = 0.12 + unit * 0.3
        level.panel((x, y, z + 0.48), 0.88, 0.22, Paint("#161a22"))
        level.panel((x - 0.12, y + 0.08, z + 0.49), level.random.uniform(0.15, 0.5), 0.05,
                    BLUE_LIGHT)
        level.panel((x + 0.33, y + 0.08, z + 0.49), 0.06, 0.06, RED_LIGHT)


def servers(level: Office) -> None:
    level.windows(-2.2, 2.2, 0.8)
    level.desk(0, -4.1, top=WHITE)
    level.emblem((0, 0, 0.4), 2.6, RED)
    for side in (-1, 1):
        level.backdrop(min(side * 2.2, side * 7.5), max(side * 2.2, side * 7.5), Paint("#56647c"))
        for x in (3, 4.15, 5.3, 6.45):
            rack(level, side * x, -4.4, 2.6)
        rack(level, side * 6.3, 3.7, 1.1)
        level.item("monitor", side * 6.3, 3.7, 1.1)
        level.item("monitor", side * 4.6, -2.9, yaw=side * 30)
        level.item("parcel", side * 4.4, 3.6, yaw=20)
        level.lamp((side * 4.7, 1.4, -2.9), "#40b8ff", 1.5)
        level.sheet((side * 4.7, 0.01, -3.3), 4.6, 0.7, Paint("#56647c", "grate", tile=1))
        for y in (2.9, 3.15):
            level.pipe([(side * 2.4, y, -4.7), (side * 7.3, y, -4.7)], 0.08, RED)


def meeting_room(level: Office) -> None:
    level.windows(-7.5, -1.2, 0.8)
    level.backdrop(-1.2, 7.5, level.wall)
    level.chart((1.3, 1.1, BACK + 0.1), 3.8, 2)
    level.rug((0, 0, 0.5), 10.5, 6, Paint("#c8a040", "carpet"), SLATE)
    level.table((-3.6, 0, -3.4), 5, 1.3, OAK)
    for x in (-5.3, -3.6, -1.9):
        level.item("chair", x, -2.2, yaw=170 + x * 9)
        level.item("mug", x + 0.3, -3.1, DESK_HEIGHT)
    level.item("monitor", -4.3, -3.4, DESK_HEIGHT)
    level.box((1.3, 0, -4.6), (3.4, 0.7, 0.6), STEEL.but(top="#eceae4"), solid=True)
    level.item("parcel", 1.8, -4.55, 0.7)
    level.item("chair", 3.4, 3.5, yaw=200)
    level.sofa(6.7, 2.6, -90)
    level.plant(-6.6, 3.8)
    level.plant(3.6, -4.4)
    level.litter(8)


def build() -> None:
    level = Office("brawl_offices", Paint("#dfe6ee"), STEEL.but(colour="#66728a"))
    level.shell([Paint("#52709c", "carpet"), Paint("#8c98a8", "plates", tile=2.4),
                 Paint("#3c6c6c", "carpet")], Paint("#39445a", "carpet"))
    for index, furnish in enumerate((cubicles, servers, meeting_room)):
        with level.room(index):
            furnish(level)
    level.city(40, ("#d8b8a0", "#b8c8dc", "#e4e0d8", "#c88878"))
    level.save(LOOK, "final")


build()
