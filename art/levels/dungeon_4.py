"""The Foreman's Office: a round floor in a moat of molten iron."""

from itertools import product
from math import hypot

from levels import _foundry_props as props
from levels._foundry import GRATE, PLATES, Foundry

plan = Foundry("dungeon_4", props.BRICK)

for x, z in product(range(-7, 7), repeat=2):
    plan.fill(x, z, 1, 1, PLATES if hypot(x + 0.5, z + 0.5) < 6 or x + z > 7 else props.MOLTEN)
plan.fill(-1, -10, 2, 5, GRATE)
plan.fill(-3, -14, 6, 4)
plan.mark("player_start", (0, -12.5, 0))
plan.put(props.brazier, (-2.3, -10.7), (2.3, -10.7))
plan.put(props.emblem, (0, 0))
plan.put(props.furnace, (3.8, 6.3), (6.3, 3.8, 270))
plan.put(props.tank, (6, 6))
plan.put(props.crucible, (-3.6, 3.6, 225), (3.6, -3.6, 225))
plan.put(props.drain, (-3, -3), (0, 4), (4, 0))

props.ring(plan.level, 0.02, 8.9, 9.3, props.IRON, 32)
plan.mark("pack", (1.2, 1.2), group=1, pack="foreman")
plan.save()
