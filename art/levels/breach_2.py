"""A night market in the courtyard, the goods lift, an arcade, and down through a depot."""

from levels._neon import (AMBER, CYAN, MAGENTA, VIOLET, lockers, pipes, posters, rubbish, screens,
                          shelves, sign, sofa, vending)
from levels._tenement import (BOARDS, BRICK, GLAZE, LOOK, PLASTER, PLATES, SLABS, TILES, Gap, Room,
                              Tenement, window)

level = Tenement("breach_2", [
    Room((-2, 0, 2, 8), 0, 3.2, TILES, BRICK, CYAN, (posters, pipes, sign("EAT"))),
    Room((-5, 8, 5, 17), 0, 3.6, TILES, GLAZE, MAGENTA,
         (vending, posters, sign("RAMEN"), lockers, pipes)),
    Room((-12, 17, 4, 31), 0, 9.5, SLABS, BRICK, CYAN,
         (rubbish, sign("OIL"), vending, sign("PARTS"), screens, posters, sign("VOLT")), False),
    Room((-22, 24, -12, 30), 0, 3.4, PLATES, PLASTER, MAGENTA, (lockers, pipes, sign("UP"))),
    Room((-25, 25.5, -22, 28.5), 0, 8.4, PLATES, BRICK, CYAN),
    Room((-31, 24, -25, 30), 5, 3.4, TILES, PLASTER, CYAN, (posters, sign("ARCADE"))),
    Room((-35, 30, -21, 42), 5, 4.2, TILES, BRICK, MAGENTA,
         (screens, sign("WIN"), vending, screens, sign("COINS"), sofa)),
    Room((-21, 36, -7, 42), 5, 5.6, SLABS, PLASTER, CYAN),
    Room((-7, 34, 3, 44), 6.6, 3.4, BOARDS, BRICK, VIOLET, (shelves, sign("PAWN"), posters)),
    Room((3, 34, 9, 48), 3.6, 6.4, SLABS, BRICK, MAGENTA),
    Room((9, 38, 27, 54), 3.6, 6, PLATES, PLASTER, CYAN, (pipes, posters, shelves, posters)),
    Room((27, 46, 37, 54), 3.6, 3.4, TILES, GLAZE, CYAN, (sign("COLD"), pipes, lockers)),
    Room((28, 32, 40, 46), 3.6, 6.5, SLABS, BRICK, MAGENTA, (posters, rubbish, pipes), False),
], [
    Gap((0, 0, 8)), Gap((-2, 0, 17)), Gap((-12, 0, 27)), Gap((-22, 0, 27), (2.4, 2.7), "arch"),
    Gap((-25, 5, 27), (2.4, 2.7), "arch"), Gap((-28, 5, 30)), Gap((-21, 5, 39)),
    Gap((-7, 6.6, 39)), Gap((3, 6.6, 36)), Gap((9, 3.6, 46)), Gap((27, 3.6, 50)),
    Gap((34, 3.6, 46)), Gap((34, 3.6, 32), kind="exit"), window((-31, 5, 27)),
    window((-35, 5, 36), 6),
])
level.entity("player_start", (0, 0, 2))
level.counter((3, 0, 13), 4, 90, CYAN)
level.counter((-7, 0, 22), 3.5, 0, MAGENTA)
level.counter((0, 0, 26), 3.5, 90, MAGENTA)
level.lift((-23.5, 0, 27), 5, 270)
for x in (-31, -25):
    level.pillar((x, 5, 36), 4.2, CYAN)
level.flight((-15, 5, 39), (5.7, 1.6, 4), 90, MAGENTA)
level.deck((-10, 5, 39), (6, 1.6, 5.7))
level.counter((-1, 6.6, 41.4), 5, 0, AMBER)
level.deck((6, 3.6, 36), (5.7, 3, 4))
level.flight((6, 3.6, 41), (5.7, 3, 6), 180, CYAN)
for x, z in ((13, 46), (23, 47)):
    level.lamp((x, 7.6, z), VIOLET, 3.2)
level.container((18, 3.6, 49.5), 270, "#b0405a", "TOOLS", AMBER)
level.container((16, 3.6, 41.2), 0, "#3f8aa5", "OIL", MAGENTA)
level.deck((24.4, 3.6, 40.6), (4.9, 1.4, 4.9))
level.flight((24.4, 3.6, 44.5), (3, 1.4, 3), 180, MAGENTA)
level.container((37.5, 3.6, 38), 270, "#c89a3a", "SCRAP", CYAN)
level.people(0, thug=[(0, 12, 180), (-3, 14.5, 150), (-2, 21.5, 180), (-8, 24, 130),
                      (-19, 25.8, 90)],
             sprayer=[(-5, 28, 160), (2, 27, 210)], bruiser=[(-16, 27, 90)])
level.people(5, thug=[(-28, 34, 180), (-23.5, 38.5, 220)], sprayer=[(-32.5, 38.5, 140)],
             bruiser=[(-28, 39, 180)])
level.people(6.6, thug=[(-11, 37.6, 270), (-3, 39, 270), (0, 42.7, 240)],
             sprayer=[(-10.5, 40.4, 270)])
level.people(5, sprayer=[(24.4, 41, 290)])
level.people(3.6, thug=[(5, 46, 180), (13.5, 46, 270), (22, 51, 250), (30.5, 36, 20),
                        (34.5, 35, 0)],
             sprayer=[(14, 51.5, 220), (34.5, 52, 260)],
             bruiser=[(21, 45.5, 270), (31.5, 50, 270), (33.6, 41, 0)])
level.things(3.6, barrel=[(15.4, 52), (20.6, 44), (32.4, 35.6)],
             crate=[(11.6, 43), (17, 45.4), (23.5, 49), (31, 42.5)])
level.things(6.6, chair=[(-4.5, 36.5), (6, 36.8)])
level.things(0, crate=[(-4.5, 20), (-9.5, 26), (-14, 25.6)], chair=[(1.7, 12), (1.7, 14)],
             barrel=[(-6.4, 27), (-18, 28.3), (-3, 25)])
level.things(5, chair=[(-26.4, 33), (-30, 33)], barrel=[(-29.6, 39.4)], crate=[(-19, 39.6)])
level.save(LOOK, "final")
