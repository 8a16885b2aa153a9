"""The garage, a gambling den, the boiler room, the club, and by lift to the roof."""

from levels._neon import (AMBER, CYAN, MAGENTA, VIOLET, lockers, pipes, posters, rubbish, screens,
                          shelves, sign, sofa, vending)
from levels._tenement import (BOARDS, BRICK, GLAZE, LOOK, PLASTER, PLATES, SLABS, TILES, Gap, Room,
                              Tenement, window)

level = Tenement("breach_3", [
    Room((-24, -34, -18, -26), 0, 6.5, SLABS, BRICK, MAGENTA, (posters, sign("CARS")), False),
    Room((-26, -26, -10, -13), 0, 3.6, SLABS, PLASTER, CYAN,
         (pipes, sign("TIRES"), posters, shelves, posters)),
    Room((-10, -19, 4, -14), 0, 3.2, TILES, BRICK, MAGENTA, (posters, sign("DICE"), lockers)),
    Room((-8, -14, 8, 0), 0, 4.4, BOARDS, PLASTER, VIOLET,
         (sign("CASH"), posters, sofa, posters, shelves)),
    Room((-2, 0, 2, 8), 0, 3.2, PLATES, BRICK, MAGENTA, (pipes, sign("HOT"), posters)),
    Room((-6, 8, 6, 18), 0, 4, PLATES, BRICK, CYAN, (pipes, lockers, sign("STEAM"), pipes)),
    Room((0, 18, 5, 31), 0, 5.6, SLABS, GLAZE, MAGENTA),
    Room((5, 22, 21, 36), 2, 5, TILES, PLASTER, MAGENTA,
         (sofa, sign("CLUB"), screens, sign("NEON"), vending, sign("DANCE"))),
    Room((15, 36, 21, 44), 2, 3.4, TILES, BRICK, CYAN, (posters, sign("UP"), lockers)),
    Room((16.5, 44, 19.5, 47), 2, 9.4, PLATES, BRICK, CYAN),
    Room((15, 47, 21, 52), 8, 3.4, PLATES, PLASTER, MAGENTA, (pipes, posters)),
    Room((8, 52, 28, 68), 8, 1.2, SLABS, BRICK, CYAN, roofed=False),
    Room((15, 68, 21, 73), 8, 4, TILES, BRICK, MAGENTA, (rubbish,)),
], [
    Gap((-21, 0, -26)), Gap((-10, 0, -16.5)), Gap((1.5, 0, -14)), Gap((0, 0, 0)),
    Gap((0, 0, 8)), Gap((2.5, 0, 18)), Gap((5, 2, 29)), Gap((18, 2, 36)),
    Gap((18, 2, 44), (2.4, 2.7), "arch"), Gap((18, 8, 47), (2.4, 2.7), "arch"), Gap((18, 8, 52)),
    Gap((18, 8, 68)), Gap((18, 8, 73), kind="exit"), window((21, 2, 29), 7),
])
level.entity("player_start", (-21, 0, -32))
for x in (-23.0, -14.0):
    level.pillar((x, 0, -19.5), 3.6, MAGENTA)
level.container((-14.5, 0, -24.4), 0, "#3f8aa5", "PARTS", AMBER)
for x, z in ((-3.5, -9), (4, -6), (-3, -3.8)):
    level.table((x, 0, z), 4.4, AMBER)
level.pillar((-2.5, 0, 13), 4, MAGENTA)
level.flight((2.5, 0, 24), (4.7, 2, 6), 0, CYAN, steps=False)
level.deck((2.5, 0, 29), (4.7, 2, 4))
level.counter((13, 2, 24.6), 6, 0, CYAN)
for x in (10, 16):
    level.pillar((x, 2, 32), 5, CYAN)
level.lift((18, 2, 45.5), 6, 0)
for z, yaw in ((52, 0), (68, 180)):
    level.stairhead((18, 8, z), yaw)
level.deck((11, 8, 64), (5.7, 1, 7.7))
level.flight((11, 8, 59.15), (3, 1, 2), 0, MAGENTA)
for side, z, word, colour in ((27.4, 60, "MOTEL", MAGENTA), (8.6, 56, "VOLT", CYAN)):
    level.billboard((side, 8, z), 270 if side > 18 else 90, word, colour)
level.counter((22.5, 8, 60), 3, 0, MAGENTA)
level.people(0, bruiser=[(-5.5, -16.5, 270), (0.5, -5, 180), (0, 12.5, 180)],
             thug=[(-17.5, -16, 200), (-12.5, -21, 260), (1.5, -10, 180), (-5.3, -8.4, 100),
                   (5.6, -4.8, 220), (0, 5, 180), (3.6, 14.5, 200)],
             sprayer=[(-21, -22, 180), (0.5, -17.6, 270), (-4.8, -3, 130), (-4, 15.6, 140)])
level.people(2, thug=[(1.6, 29, 180), (9, 29, 270), (13, 33, 240), (19.4, 41.5, 190)],
             sprayer=[(17.5, 26.5, 280), (18, 39.6, 180)], bruiser=[(15, 29.5, 270)])
level.people(8, thug=[(18, 56.5, 180), (24, 62, 210)], sprayer=[(15.6, 63, 170)],
             bruiser=[(20, 64.5, 180), (18, 71, 180)])
level.people(9, sprayer=[(11, 64, 140)])
level.things(0, barrel=[(-16.2, -15), (6.4, -6.4), (-4.4, 14.2), (4.2, 12)],
             crate=[(-19, -19.5), (-2.5, -17), (2, 10.5)],
             chair=[(-1.8, -9.2), (2.4, -6.8), (-1.3, -3.6), (4.2, -7.8)])
level.things(2, chair=[(11, 26), (13, 26), (15, 26), (8, 31)], barrel=[(16.4, 28), (16.6, 41)])
level.things(8, barrel=[(18.4, 63.5), (25, 63)], crate=[(20.5, 55.5), (15, 56)])
level.save(LOOK, "final")
