"""The Quenching Halls: catwalks and islands in pools of coolant."""

from kit.level_paint import Paint
from levels import _foundry_props as props
from levels._foundry import GRATE, TILES, Foundry

plan = Foundry("dungeon_2", Paint("#41585e", "tiles", tile=3, texels=0.7), cold=True)

plan.fill(0, 0, 6, 6, TILES)
plan.mark("player_start", (2, 2, 45))
plan.put(props.tank, (1, 5), (5, 5))
plan.put(props.brazier, (0.7, 0.7))

# A ring round a quenching bath.
plan.fill(6, 1, 2, 3, GRATE)
plan.fill(8, -2, 11, 11, TILES)
plan.fill(12, 2, 3, 3, props.COOLANT)
plan.put(props.press, (18.3, 1, 270), (10.5, 8.3))
plan.put(props.brazier, (8.7, -1.3), (18.3, 8.3), (16, -1.3))
plan.put(props.drain, (10, 3.5), (17, 5))
plan.mark("pack", (11, 0), (16.5, 2.5), (12, 6.5), group=1)
plan.mark("pack", (16.5, 6), (10, 4), group=1, wave=1)
plan.mark("keg", (11.3, 5.5), (15.6, 1.4))

# Islands, joined by catwalks, under fire from the welders.
plan.fill(14, 9, 3, 2, GRATE)
plan.mark("gate", (15.5, 10, 0), group=1)
plan.fill(9, 11, 14, 13, props.COOLANT)
plan.fill(12, 11, 7, 4)
plan.fill(9, 17, 6, 7)
plan.fill(17, 17, 6, 7)
plan.fill(12, 15, 2, 2, GRATE)
plan.fill(17, 15, 2, 2, GRATE)
plan.fill(15, 20, 2, 2, GRATE)
plan.put(props.crucible, (11.5, 22.8))
plan.put(props.brazier, (22.3, 17.7), (12.6, 11.6))
plan.put(props.drain, (20, 20))
plan.mark("story", (15.5, 11.5), scene="coolant")
plan.mark("pack", (12, 18.5), group=2, pack="welders")
plan.mark("pack", (19, 18.5), (20.5, 22), group=2)
plan.mark("pack", (12, 20), group=2, wave=1, elite=1)

# The canteen, which nobody has visited for years.
plan.fill(7, 19, 2, 2, GRATE)
plan.fill(0, 16, 7, 8, Paint("#8a8478", "checker", tile=4, texels=2))
plan.put(props.crates, (1, 23), (1, 17))
plan.put(props.brazier, (6.3, 23.3), (0.7, 20))
plan.mark("story", (7, 20), scene="canteen")
plan.mark("pack", (3, 20), group=3, pack="mites")
plan.mark("pack", (3.5, 21), group=3, wave=1, pack="bombs")
plan.mark("chest", (3.7, 23), group=3)

# A forest of tanks.
plan.fill(23, 20, 2, 3, GRATE)
plan.mark("gate", (24, 21.5, 90), group=2)
plan.fill(25, 17, 12, 10, TILES)
plan.put(props.tank, (28.5, 19.5), (28.5, 24), (33, 19.5), (33, 24))
plan.put(props.furnace, (36.3, 21.7, 270))
plan.put(props.drain, (30.7, 21.7), (26.5, 25.5))
plan.mark("vent", (30.7, 19.3), (30.7, 24.2))
plan.mark("pack", (30.7, 21.7), (35, 18.5), (34.5, 25.5), group=4)
plan.mark("pack", (27, 22), (34, 22), group=4, wave=1)
plan.mark("keg", (29.5, 21), (34, 23))

# The pump house.
plan.fill(30, 27, 3, 3, GRATE)
plan.mark("gate", (31.5, 28, 0), group=4)
plan.fill(26, 30, 12, 12)
for corner in ((26, 30), (36, 30), (26, 40)):
    plan.fill(*corner, 2, 2, props.MOLTEN)
plan.put(props.emblem, (32, 36))
plan.put(props.press, (31, 41.3), (37.3, 35, 270))
plan.put(props.pillar, (28.5, 36), (35, 33))
plan.mark("pack", (32, 36), group=5, pack="hammer")
plan.mark("pack", (29, 38.5), (35, 35), group=5, wave=1)
plan.mark("pack", (32, 39), group=5, wave=2, elite=1)
plan.mark("pack", (31, 32.5), group=5, wave=2)
plan.mark("exit", (36, 40), group=5)
plan.save()
