"""The lobby and the laundry, up the stairs, and past the guests to the diner."""

from levels._neon import (AMBER, CYAN, MAGENTA, VIOLET, bed, lockers, pipes, posters, rubbish,
                          screens, shelves, sign, sofa, vending, washers)
from levels._tenement import (BOARDS, BRICK, GLAZE, LOOK, PLASTER, PLATES, SLABS, TILES, Gap, Room,
                              Tenement, window)

level = Tenement("breach_1", [
    Room((-3.5, 0, 3.5, 10), 0, 6.5, SLABS, BRICK, MAGENTA,
         (rubbish, pipes, sign("HOTEL"), posters, rubbish, sign("24H"), vending), roofed=False),
    Room((-5, 10, 5, 20), 0, 4, TILES, PLASTER, CYAN,
         (lockers, posters, vending, sign("ROOMS"), sofa)),
    Room((5, 15, 19, 19), 0, 3.2, TILES, BRICK, MAGENTA, (posters, pipes, sign("WASH"))),
    Room((11, 19, 23, 29), 0, 3.6, TILES, GLAZE, CYAN, (washers, sign("SOAP"), washers, pipes)),
    Room((11, 29, 17, 41), 0, 6.6, SLABS, BRICK, MAGENTA),
    Room((17, 35, 27, 44), 3, 3.4, TILES, PLASTER, MAGENTA, (sofa, screens, sign("BAR"), posters)),
    Room((21, 44, 27, 58), 3, 5.2, PLATES, BRICK, CYAN),
    Room((19, 58, 27, 66), 4.2, 3.2, BOARDS, PLASTER, VIOLET, (bed, posters, sign("REST"))),
    Room((11, 58, 19, 66), 4.2, 3.2, BOARDS, PLASTER, MAGENTA, (posters, bed, screens)),
    Room((3, 66, 17, 70), 4.2, 3.2, TILES, BRICK, CYAN, (posters, sign("DINER"), pipes)),
    Room((-12, 62, 3, 76), 4.2, 4.6, TILES, GLAZE, MAGENTA,
         (sign("EAT"), posters, shelves, posters)),
    Room((-11, 48, -3, 62), 4.2, 6.5, SLABS, BRICK, VIOLET, (rubbish, posters, pipes), False),
], [
    Gap((0, 0, 10)), Gap((5, 0, 17)), Gap((17, 0, 19)), Gap((14, 0, 29)), Gap((17, 3, 39.5)),
    Gap((24, 3, 44)), Gap((24, 4.2, 58)), Gap((19, 4.2, 63.5)), Gap((14, 4.2, 66)),
    Gap((3, 4.2, 68)), Gap((-7, 4.2, 62)), Gap((-7, 4.2, 48), kind="exit"),
    window((27, 3, 39.5), 5), window((27, 4.2, 54.5)), window((-12, 4.2, 69), 7),
])
level.entity("player_start", (0, 0, 3))
level.counter((-2.4, 0, 16.2), 3, 0, MAGENTA)
level.pillar((17, 0, 25.5), 3.6, MAGENTA)
level.flight((14, 0, 35), (5.7, 3, 6), 0, CYAN)
level.deck((14, 0, 39.5), (5.7, 3, 3))
level.flight((24, 3, 49.5), (5.7, 1.2, 5), 0, MAGENTA, steps=False)
level.deck((24, 3, 55), (5.7, 1.2, 6))
level.lamp((-7, 7.5, 55), MAGENTA, 2.4)
level.counter((-4.5, 4.2, 73.2), 7, 0, CYAN)
for x, z in ((-2, 64.8), (-8, 69)):
    level.table((x, 4.2, z), 4.6, AMBER)
level.people(0, thug=[(0, 14.2, 180), (-2.4, 17.8, 160), (14.5, 17, 270), (17, 22.5, 180),
                      (20.5, 26, 200)], sprayer=[(13.5, 26, 140)])
level.people(3, thug=[(12.5, 39.6, 180), (24.5, 41.5, 250)], bruiser=[(21.5, 39.5, 270)])
level.people(4.2, sprayer=[(22.8, 55, 180), (13.5, 61, 60), (-6.5, 74.5, 130), (-9, 52, 10)],
             thug=[(25.4, 55.5, 180), (24, 62, 180), (15.5, 63.5, 90), (7, 68, 90), (-1.5, 68, 90),
                   (-9.5, 65.5, 80), (-5, 51.5, 350)],
             bruiser=[(-5.5, 70.5, 110), (-7, 57, 0)])
level.things(0, crate=[(8.8, 17), (2.4, 7.6), (13, 21.5)], barrel=[(21, 27.2), (15.8, 16)],
             chair=[(2.5, 15), (3, 18.4)])
level.things(3, chair=[(20, 37.5), (23, 37.2)], crate=[(24.6, 46)])
level.things(4.2, barrel=[(24, 55.8), (-6.8, 71.6), (-7, 51.8)], crate=[(11.5, 68), (-8.8, 59)],
             chair=[(21.5, 61), (-0.5, 65.2), (-3.6, 65.4), (-6.4, 68.4)])
level.save(LOOK, "final")
