"""Brawl's top floor in the evening sun: a gallery, the boardroom and the chairman's office."""

from kit.level_paint import Paint
from levels._office import (BACK, DESK_HEIGHT, GOLD, RED, SLATE, WALNUT, WARM_LIGHT, WHITE, Office,
                            daylight)

LOOK = daylight((-0.3, 0.45, -0.84), "#ffcf90", 3.2, "#f4c8a4", "#dcd4e4")
CRIMSON = Paint("#9c222e", "carpet")
PARQUET = Paint("#a87448", "planks", tile=3)


def statue(level: Office, x: float, z: float) -> None:
    """A past chairman, in gold."""
    with level.place((x, 0, z)):
        level.box((0, 0, 0), (0.9, 1, 0.9), WHITE, 0.04, solid=True)
        level.box((0, 1, 0), (0.45, 0.55, 0.35), GOLD, 0.04, taper=(1.9, 1.2))
        level.box((0, 1.58, 0), (0.34, 0.3, 0.32), GOLD, 0.04)
        level.lathe((0, 1.87, 0), [(0.3, 0), (0.17, 0.04), (0.2, 0.38)], GOLD, 8)
        level.panel((0, 1.72, 0.165), 0.24, 0.05, SLATE)


def banner(level: Office, x: float) -> None:
    level.prism((x, 0.9, BACK + 0.1), [(-0.6, 0), (0, 0.35), (0.6, 0), (0.6, 3.6), (-0.6, 3.6)],
                0.04, RED)
    level.logo((x, 2.3, BACK + 0.12), 0.45, GOLD)


def gallery(level: Office) -> None:
    for left, right in ((-7.5, -4.2), (-2, 2), (4.2, 7.5)):
        level.windows(left, right, 0.3)
    level.rug((0, 0, 0.8), 14.2, 4.2, CRIMSON, GOLD)
    level.sofa(0, -4.2, paint=Paint("#2c5848"))
    for side in (-1, 1):
        level.backdrop(side * 3.1 - 1.1, side * 3.1 + 1.1, WALNUT)
        banner(level, side * 3.1)
        statue(level, side * 1.95, -3.9)
        level.desk(side * 5.4, -3.8, top=WALNUT)
        level.plant(side * 6.6, 3.8)
        level.item("chair", side * 3.8, 3.6, yaw=180)


def boardroom(level: Office) -> None:
    level.windows(-4, 4, 0.3)
    level.rug((0, 0, 0), 12, 7.6, Paint("#2e6064", "carpet"), GOLD)
    level.emblem((0, 0, 1), 2.2, GOLD)
    level.table((0, 0, -3.1), 7.4, 1.3, WALNUT)
    for side in (-1, 1):
        level.backdrop(side * 5.75 - 1.75, side * 5.75 + 1.75, WALNUT)
        level.item("monitor", side * 1.6, -3, DESK_HEIGHT)
        level.plant(side * 6.6, 3.8)
    level.shelves(-5.6, 2.8, WALNUT)
    level.chart((5.6, 1.2, BACK + 0.1), 2.7, 1.7)
    for x in (-3, -1, 1, 3):
        level.item("chair", x, -1.9, yaw=180 + x * 8)
        level.item("mug", x * 0.8, -2.8, DESK_HEIGHT)


def corner_office(level: Office) -> None:
    level.windows(-7.5, -2.2, 0.3)
    level.windows(2.2, 7.5, 0.3)
    level.backdrop(-2.2, 2.2, Paint("#3a3442", "marble", tile=4))
    level.logo((0, 2.5, BACK + 0.06), 1.25, GOLD)
    level.rug((0, 0, 0.7), 12, 6.6, CRIMSON, GOLD)
    level.emblem((0, 0, 0.7), 2.8, GOLD)
    level.box((0, 0, -3.6), (4.2, 0.95, 1.1), WALNUT.but(top="#2c5848"), 0.05, solid=True)
    level.panel((0, 0.2, -3.04), 3.7, 0.07, WARM_LIGHT)
    level.box((0, 0, -4.6), (1.3, 1.7, 0.4), RED, 0.12)
    level.item("mug", 0.2, -3.3, 0.95)
    for side in (-1, 1):
        statue(level, side * 3.2, -4.1)
        level.plant(side * 6.5, -4.1, 1.3)
        level.item("monitor", side * 1.3, -3.5, 0.95)
        for x, z in ((4.8, -3), (5.8, 3.6), (2.6, 3.8)):
            level.item("chair", side * x, z, yaw=side * -70)


def build() -> None:
    level = Office("brawl_suite", Paint("#e2d2b8"), Paint("#3a2820"))
    level.shell([Paint("#cfc6bc", "checker", tile=4), PARQUET, Paint("#7a7280", "marble", tile=5)],
                PARQUET.but(colour="#7c5438"), exit_lift=False)
    for index, furnish in enumerate((gallery, boardroom, corner_office)):
        with level.room(index):
            furnish(level)
    with level.place((0, -2, 0)):
        level.city(50, ("#c8a090", "#a8a8c4", "#e4d0b8"))
    level.save(LOOK, "final")


build()
