"""From the alley through the lobby and the laundry, and up the stairs to a flat."""

from levels._neon import (CYAN, MAGENTA, lockers, pipes, posters, rubbish, screens, sign, sofa,
                          vending, washers)
from levels._tenement import (BRICK, GLAZE, LOOK, PLASTER, PLATES, SLABS, TILES, Gap, Room,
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
], [
    Gap((0, 0, 10)), Gap((5, 0, 17)), Gap((17, 0, 19)), Gap((14, 0, 29)), Gap((17, 3, 39.5)),
    Gap((24, 3, 44)), Gap((24, 4.2, 58), kind="exit"), window((27, 3, 39.5), 5),
    window((27, 4.2, 54.5)), window((14, 3, 41)),
])
level.entity("player_start", (0, 0, 3))
level.counter((-2.4, 0, 16.2), 3, 0, MAGENTA)
level.pillar((17, 0, 25.5), 3.6, MAGENTA)
level.flight((14, 0, 35), (5.7, 3, 6), 0, CYAN)
level.deck((14, 0, 39.5), (5.7, 3, 3))
level.flight((24, 3, 49.5), (5.7, 1.2, 5), 0, MAGENTA, steps=False)
level.deck((24, 3, 55), (5.7, 1.2, 6))
level.people(0, thug=[(0, 14.2, 180), (-2.4, 17.8, 160), (14.5, 17, 270), (17, 22.5, 180),
                      (20.5, 26, 200)], sprayer=[(13.5, 26, 140)])
level.people(3, thug=[(12.5, 39.6, 180), (24.5, 41.5, 250)], bruiser=[(21.5, 39.5, 270)])
level.people(4.2, sprayer=[(22.8, 55, 180)], thug=[(25.4, 55.5, 180)])
level.things(0, crate=[(8.8, 17), (2.4, 7.6), (13, 21.5)], barrel=[(21, 27.2), (15.8, 16)],
             chair=[(2.5, 15), (3, 18.4)])
level.things(3, chair=[(20, 37.5), (23, 37.2)], crate=[(24.6, 46)])
level.things(4.2, barrel=[(24, 55.8)])
level.save(LOOK)
