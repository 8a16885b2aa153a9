"""What robots and ice burst into. Hundreds fly at once; the origin is at the centre."""

from kit.export import save
from kit.finish import GLASS
from kit.model import Model
from kit.paint import DARK, IRON, RED, STEEL
from kit.parts import FORWARD, ZERO, circle, rectangle

BUDGET = 39

gear = Model("scrap_gear", BUDGET)
for turn in (FORWARD, (-90, 0, 0)):
    side = gear.on().moved(turn=turn)
    for index in range(3):
        side.decal((0, 0, 0.004 + index * 0.002), rectangle(0.3, 0.07), STEEL, (0, 0, index * 60))
gear.on().rod((0, -0.025, 0), (0, 0.025, 0), 0.115, STEEL)
gear.on().decal((0, 0.028, 0), circle(0.05, 4), DARK, (-90, 0, 0))
gear.on().decal((0, -0.028, 0), circle(0.05, 4), DARK, FORWARD)

plate = Model("scrap_plate", BUDGET)
plate.on().plate(ZERO, [(-0.16, -0.12), (0.12, -0.14), (0.17, 0), (0.06, 0.03), (0.09, 0.14),
                        (-0.13, 0.11)], 0.03, RED, FORWARD)
plate.on().box((-0.17, 0.03, 0), (0.03, 0.09, 0.2), IRON, turn=(0, 0, 25))

bolt = Model("scrap_bolt", BUDGET)
bolt.on().rod((0, 0.05, 0), (0, 0.11, 0), 0.07, STEEL)
bolt.on().rod((0, -0.12, 0), (0, 0.05, 0), 0.035, IRON, sides=5)

limb = Model("scrap_limb", BUDGET)
limb.on().box((0, 0, 0.1), (0.15, 0.28, 0.16), RED, bottom=(0.6, 0.6), turn=FORWARD)
limb.on().rod((0, 0, -0.02), (0, 0.1, -0.24), 0.045, DARK, sides=4)
limb.on().rod((-0.07, 0, -0.03), (0.07, 0, -0.03), 0.06, STEEL, sides=4)

shard = Model("ice_shard", BUDGET, finish=GLASS)
shard.on().lathe(ZERO, [(0, -0.16), (0.075, -0.06), (0.055, 0.09), (0, 0.22)],
                 ("#6fb4e6", "#a9dcf7", "#eefaff"), 5, (0, 0, 8))
shard.on().rod((0, -0.08, 0), (0.13, 0.07, 0.03), 0.045, "#cdeeff", 0, 4, caps=False)

save(gear, plate, bolt, limb, shard)
