"""Brawl's ground floor: a marble reception, a canteen and the post room, beside a plaza."""

from kit.level_paint import Paint
from levels._office import (BACK, BLUE_LIGHT, DESK_HEIGHT, GOLD, LEAF, OAK, RED, SLATE, STEEL,
                            WARM_LIGHT, WHITE, Office, daylight)

LOOK = daylight((-0.3, 0.55, -0.78), "#ffeec8", 2.3, "#d4e6f6", "#c2d0ea")
MARBLE = Paint("#aeb2bc", "marble", tile=5)
CARTON = Paint("#c8965a", vary=0.15)


def reception(level: Office) -> None:
    level.windows(-7.5, -2.4, 0.25)
    level.windows(2.4, 7.5, 0.25)
    level.backdrop(-2.4, 2.4, OAK)
    level.logo((0, 2.3, BACK + 0.06), 1)
    level.box((0, 0, -3.3), (4.4, 0.95, 0.8), WHITE, 0.05, solid=True)
    level.box((0, 0.95, -3.3), (4.6, 0.07, 0.95), RED)
    level.collider((0, 0, -3.3), (4.6, 1.02, 0.95))
    level.panel((0, 0.15, -2.89), 4, 0.06, WARM_LIGHT)
    level.rug((0, 0, 0.8), 13.6, 4.6, Paint("#a02632", "carpet"), GOLD)
    level.emblem((0, 0, 0.8), 1.9, GOLD)
    for side in (-1, 1):
        level.sofa(side * 4.9, -4.2, paint=Paint("#2f4a80"))
        level.plant(side * 2.95, -4.3, 1.2)
        level.plant(side * 6.7, 3.8)
        level.item("monitor", side * 1.3, -3.3, 1.02)
        level.item("chair", side * 3.6, -2.2, yaw=side * -30)
    level.item("mug", 0.2, -3.1, 1.02)
    level.item("chair", -2.5, 3.6, yaw=150)


def canteen(level: Office) -> None:
    level.backdrop(-7.5, -1.4, Paint("#3c9aa0", "tiles", tile=1.6))
    level.windows(-1.4, 7.5)
    level.vending(-6.3, RED)
    level.box((-3.5, 0, BACK + 0.55), (3.8, 0.95, 1), OAK.but(top="#f2f0ea"), solid=True)
    level.box((-4.5, 0.95, BACK + 0.45), (1.1, 0.7, 0.6), STEEL, 0.06)
    level.panel((-4.5, 1.3, BACK + 0.76), 0.7, 0.16, BLUE_LIGHT)
    level.box((-3.5, 2, BACK + 0.08), (3.2, 1.1, 0.06), SLATE)
    for line in range(8):
        level.panel((-4.3 + line // 4 * 1.6, 2.15 + line % 4 * 0.22, BACK + 0.12),
                    1.2 - line % 3 * 0.2, 0.07, WHITE)
    level.item("mug", -3.2, BACK + 0.8, 0.95)
    level.rug((0, 0, 0.6), 8.5, 5, Paint("#2c6f78", "carpet"), WHITE)
    for x, z in ((0.8, -3.5), (4.6, -3.3), (-5.2, 3.2), (5.3, 3.3)):
        level.lathe((x, 0, z), [(0.4, 0), (0.06, 0.08), (0.06, 0.72), (0.72, 0.73), (0.72, 0.8)],
                    STEEL.but(top="#f2f0ea"), 12)
        level.collider((x, 0, z), (1.15, DESK_HEIGHT, 1.15))
        level.item("mug", x + 0.2, z, DESK_HEIGHT)
        for side in (-1, 1):
            level.item("chair", x + side * 1.2, z + 0.1, yaw=side * -90)
    level.plant(6.7, -4.3, 1.2)


def post_room(level: Office) -> None:
    level.backdrop(-7.5, -3, level.wall)
    level.windows(-3, 3.4, 1.3)
    level.backdrop(3.4, 7.5, level.wall)
    level.shelves(-5.1, 3.6, STEEL)
    level.box((0.2, 0, -4.2), (6, 0.7, 1.1), RED, solid=True)
    level.box((0.2, 0.7, -4.2), (5.9, 0.04, 0.85), Paint("#4a505c", "ribs"))
    level.collider((0.2, 0, -4.2), (6, 0.74, 1.1))
    level.rug((0, 0, 0.6), 10, 5.6, Paint("#4a5670", "carpet"), Paint("#f0c030", "hazard"))
    for x, y, z in ((-6.4, 0, 3.7), (-5.4, 0, 3.8), (-6, 0.7, 3.7), (6.6, 0, 3.6), (6.6, 0, 2.6),
                    (6.6, 0.7, 3.1)):
        level.box((x, y, z), (0.9, 0.7, 0.85), CARTON, yaw=x * z * 0.6, solid=True)
        level.box((x, y, z), (0.16, 0.71, 0.86), RED, yaw=x * z * 0.6)
    for x in (-2, -0.4, 1, 2.4):
        level.item("parcel", x, -4.05, 0.74, x * 15)
    for x, z in ((-4.4, -2.6), (-3.6, -3), (4, 3.4), (-3.5, 3.6), (3.2, -2.4)):
        level.item("parcel", x, z, yaw=x * 25)
    level.litter(12)


def plaza(level: Office) -> None:
    level.sheet((15, -0.05, -35), 130, 59, Paint("#6fa84e", texels=0.08))
    level.sheet((15, -0.02, -7.4), 70, 4.4, Paint("#cfc8ba", "flagstones", tile=3, texels=0.3))
    level.sheet((15, -0.02, -19), 110, 6, Paint("#6c7280", texels=0.08))
    for tree in range(12):
        x, z = -15 + tree * 5.4, -12.5 - tree % 2 * 1.5
        level.cylinder((x, 0, z), 0.16, 1.2, Paint("#6a4830", texels=0.2), 5)
        level.rock((x, 1, z), (2.8, 2.2, 2.8), LEAF.but(texels=0.15), tree * 40)
        level.box((x + 2.7, 0, -10), (2.6, 0.5, 0.7), LEAF.but(texels=0.15))
        level.box((x * 1.5, 0, -29), (7, 9, 6),
                  Paint(("#d8b8a0", "#a8bcd4", "#e4e0d8")[tree % 3], "grate", tile=12, texels=0.04))


def build() -> None:
    level = Office("brawl_lobby", WHITE, SLATE)
    level.shell([MARBLE, Paint("#d8d0c0", "checker", tile=3.2), Paint("#a4a8ae", "concrete")],
                MARBLE.but(colour="#7c828e"))
    for index, furnish in enumerate((reception, canteen, post_room)):
        with level.room(index):
            furnish(level)
    plaza(level)
    level.save(LOOK, "final")


build()
