"""The Casting Floor: assembly lines, crucibles and a causeway over the melt."""

from kit.level_paint import Paint
from levels import _foundry_props as props
from levels._foundry import FLAGS, GRATE, Foundry

plan = Foundry("dungeon_3", Paint("#5c5866", "plates", tile=3, texels=0.7))

plan.fill(0, 0, 6, 6)
plan.mark("player_start", (2, 2, 45))
plan.put(props.furnace, (5.3, 2.5, 270))
plan.put(props.ingots, (0.8, 5))

# The assembly lines.
plan.fill(2, 6, 3, 2, GRATE)
plan.fill(-3, 8, 13, 11)
plan.put(props.belt, (0.5, 12), (6.5, 12), (3.5, 15.5))
plan.put(props.press, (-1, 18.3), (3, 18.3), (7, 18.3))
plan.put(props.drain, (3.5, 10), (-1.5, 15), (8, 14))
plan.put(props.brazier, (-2.3, 8.7), (9.3, 8.7))
plan.mark("story", (3.5, 8), scene="lines")
plan.mark("pack", (0, 14), (7, 13.7), (3.5, 17), group=1)
plan.mark("pack", (3.5, 13.7), group=1, wave=1, elite=1)
plan.mark("keg", (3.5, 12), (0.7, 15.5))

# The causeway.
plan.fill(10, 14, 2, 3, GRATE)
plan.mark("gate", (11, 15.5, 90), group=1)
plan.fill(12, 11, 15, 9, props.MOLTEN)
plan.fill(12, 14, 15, 3, FLAGS)
plan.fill(17, 12, 5, 7, FLAGS)
plan.put(props.pillar, (17.7, 18.3), (21.3, 18.3))
plan.mark("vent", (14.5, 15.5), (19.5, 15.5), (24, 15.5))
plan.mark("pack", (19.5, 13.3), group=2, pack="spitters")
plan.mark("pack", (19.5, 17.3), (25.5, 15.5), group=2)
plan.mark("pack", (19.5, 14), group=2, wave=1, pack="welders")
plan.mark("pack", (19.5, 17), group=2, wave=1, pack="bombs")

# The pouring hall, and the strongroom beside it.
plan.fill(27, 14, 2, 3, GRATE)
plan.mark("gate", (28, 15.5, 90), group=2)
plan.fill(29, 10, 12, 12, FLAGS)
plan.put(props.crucible, (33, 13.3), (37.5, 14.5, 90), (33.5, 18.3))
plan.put(props.tank, (40, 21), (30, 21))
plan.put(props.rails, (36.5, 11, 0))
plan.mark("pack", (35, 16), (39, 12.5), (37.5, 19), group=3)
plan.mark("pack", (31, 16), (39, 17), group=3, wave=1)
plan.mark("keg", (35, 14.5), (36, 18))
plan.fill(41, 16, 2, 2, GRATE)
plan.fill(43, 14, 6, 6)
plan.put(props.ingots, (44, 19.3), (45.2, 19.3), (48.2, 14.8, 90))
plan.put(props.brazier, (48.3, 19.3))
plan.mark("pack", (46, 17), group=4, pack="hammer")
plan.mark("chest", (48, 17), group=4)

# The last stand before the office.
plan.fill(34, 22, 3, 3, GRATE)
plan.mark("gate", (35.5, 23, 0), group=3)
plan.fill(29, 25, 13, 13)
for corner in ((31, 27), (38, 27), (31, 34)):
    plan.fill(*corner, 2, 2, props.MOLTEN)
plan.put(props.emblem, (35.5, 31.5))
plan.put(props.furnace, (32, 37.3), (36, 37.3), (41.3, 28, 270), (41.3, 32, 270))
plan.mark("pack", (35.5, 32), (39, 33), group=5)
plan.mark("pack", (31, 31.5), (39.5, 31), group=5, wave=1)
plan.mark("pack", (35.5, 35), group=5, wave=2, elite=1, pack="hammer")
plan.mark("pack", (35.5, 27.5), group=5, wave=2, elite=1)
plan.mark("keg", (33.5, 29.5), (37.5, 33.5))
plan.mark("exit", (40, 36), group=5)
plan.save()
