"""The Scrap Intake: loading bays, ore carts and the first channel of slag."""

from levels import _foundry_props as props
from levels._foundry import FLAGS, GRATE, Foundry

plan = Foundry("dungeon_1", props.BRICK)

# The landing.
plan.fill(0, 0, 7, 7, FLAGS)
plan.mark("player_start", (2, 2, 45))
plan.put(props.pillar, (3.3, 3.3))
plan.put(props.brazier, (6.3, 6.3), (0.7, 4.5))
plan.put(props.crates, (6, 0.8))
plan.put(props.drain, (4.5, 1.5))

# The loading bay, which brings in one kind of machine at a time, and a store beside it.
plan.fill(2, 7, 3, 2, GRATE)
plan.fill(-1, 9, 10, 8)
plan.put(props.rails, (3.5, 14.5, 90 + 180), (6, 11, 0))
plan.put(props.scrap, (0, 16), (8, 16, 40))
plan.put(props.brazier, (-0.3, 9.7))
plan.mark("pack", (4, 12.5), group=1, pack="mites")
plan.mark("pack", (6, 14.5), group=1, wave=1, pack="gang")
plan.mark("pack", (2, 14), group=1, wave=2, pack="pourers")
plan.mark("pack", (6.5, 12.5), group=1, wave=2, pack="mites")
plan.fill(-3, 12, 2, 2, GRATE)
plan.fill(-9, 10, 6, 7, FLAGS)
plan.put(props.crates, (-8, 16), (-4.2, 16.2, 170))
plan.put(props.ingots, (-8.3, 11))
plan.put(props.drain, (-6, 13))
plan.mark("pack", (-6, 13.5), group=2)
plan.mark("pack", (-6, 14), group=2, wave=1, pack="mites")
plan.mark("chest", (-6.2, 16), group=2)

# Two bridges over the slag.
plan.fill(9, 12, 2, 3, GRATE)
plan.mark("gate", (10, 13.5, 90), group=1)
plan.fill(11, 8, 12, 11, FLAGS)
plan.fill(16, 8, 2, 11, props.MOLTEN)
plan.fill(16, 10, 2, 2, GRATE)
plan.fill(16, 15, 2, 2, GRATE)
plan.put(props.furnace, (13.3, 18.3), (22.3, 10.5, 270))
plan.put(props.ingots, (12, 9), (22, 17.8, 90))
plan.mark("story", (11.5, 13.5), scene="slag")
plan.mark("pack", (14, 11), (20.5, 16), group=3)
plan.mark("pack", (19.5, 13), group=3, pack="spitters")
plan.mark("pack", (20, 10), (20.5, 16), group=3, wave=1)
plan.mark("keg", (14.7, 13), (19, 14.2))

# The sorting floor: an ambush.
plan.fill(19, 19, 3, 3, GRATE)
plan.mark("gate", (20.5, 20, 0), group=3)
plan.fill(15, 22, 11, 10)
plan.cut((15, 22), (25, 22), (15, 31), (25, 31))
plan.put(props.emblem, (20.5, 27))
plan.put(props.pillar, (17.5, 24.5), (23.5, 24.5), (17.5, 29.5), (23.5, 29.5))
plan.put(props.furnace, (20.5, 31.3))
plan.put(props.drain, (16.3, 27), (24.7, 27))
plan.mark("pack", (20.5, 28), group=4)
plan.mark("pack", (17, 27), (24, 27), group=4, wave=1)
plan.mark("pack", (20.5, 29), group=4, wave=2, elite=1)
plan.mark("keg", (18.6, 25.5), (22.5, 29))

# A long gallery of vents.
plan.fill(26, 26, 2, 3, GRATE)
plan.mark("gate", (27, 27.5, 90), group=4)
plan.fill(28, 25, 13, 6, FLAGS)
plan.fill(28, 30, 13, 1, props.MOLTEN)
plan.put(props.scrap, (34, 25.8))
plan.put(props.brazier, (28.7, 25.6), (40.3, 25.6))
plan.mark("vent", (31, 27.5), (34, 28.5), (37, 27.5))
plan.mark("pack", (33, 27.5), (39, 28), group=5)
plan.mark("pack", (35.5, 27.5), group=5, wave=1, pack="bombs")

# The lift, and its keeper.
plan.fill(41, 26, 2, 3, GRATE)
plan.mark("gate", (42, 27.5, 90), group=5)
plan.fill(43, 23, 10, 10)
plan.put(props.crucible, (47.5, 28))
plan.put(props.crates, (44.2, 32.2), (52, 24, 90))
plan.put(props.tank, (52, 28.5), (48, 32))
plan.mark("pack", (46, 30.5), (49, 25), group=6)
plan.mark("pack", (50, 28), group=6, wave=1, elite=1, pack="hammer")
plan.mark("exit", (51, 31), group=6)
plan.save()
