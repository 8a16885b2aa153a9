"""What stands about the foundry and does something."""

from kit.export import save
from kit.model import Model
from kit.paint import AMBER_GLOW, BLACK, BRASS, CREAM, DARK, IRON, RED, STEEL, TEAL, YELLOW, glow
from kit.parts import rectangle, star
from kit.pose import Pose, keys

TEAL_GLOW = glow("#19e0c8")
GOLD_GLOW = glow("#ffc030")

chest = Model("dungeon_chest")
chest.on().box((0, 0.3, 0), (1.4, 0.6, 0.9), TEAL, 0.05)
chest.on().decal((0, 0.606, 0), rectangle(1.2, 0.7), GOLD_GLOW, (-90, 0, 0))
lid = chest.joint("lid", "root", (0, 0.62, -0.45))
lid.box((0, 0.16, 0.45), (1.44, 0.3, 0.94), TEAL, 0.05, top=(0.95, 0.6))
chest.both("lid").box((0.45, 0.17, 0.45), (0.16, 0.35, 1), BRASS, top=(1, 0.62))
lid.box((0, 0.02, 0.93), (0.24, 0.28, 0.08), GOLD_GLOW)
chest.animate(open=keys((0, Pose()), (0.4, Pose(lid=-110), "back")))

gate = Model("dungeon_gate")
for x in range(-4, 5):
    gate.on().rod((x * 0.66, 0, 0), (x * 0.66, 2.2, 0), 0.09, STEEL, sides=4, caps=False)
    gate.on().rod((x * 0.66, 2.2, 0), (x * 0.66, 2.6, 0), 0.13, BRASS, 0, 4, caps=False)
for y in (0.5, 1.8):
    gate.on().box((0, y, 0), (6, 0.3, 0.24), DARK)
    gate.on().box((0, y, 0), (5.8, 0.08, 0.28), glow("#ff1c0c"))

keg = Model("dungeon_keg")
keg.on().lathe((0, 0, 0), [(0.38, 0), (0.46, 0.35), (0.47, 0.5), (0.46, 0.65), (0.38, 1),
                           (0.3, 1), (0, 0.96)], (RED, YELLOW, YELLOW, RED, CREAM, AMBER_GLOW))

vent = Model("dungeon_vent")
vent.on().lathe((0, 0, 0), [(1.1, 0), (1, 0.07), (0.8, 0.07), (0, 0.03)], (IRON, YELLOW, BLACK), 10)
vent.on().around(5).decal((0, 0.075, 0.45), rectangle(0.14, 0.5), AMBER_GLOW, (-90, 0, 0))

lift = Model("dungeon_lift")
lift.on().lathe((0, 0, 0), [(1.9, 0), (1.8, 0.08), (1.55, 0.08), (1.4, 0.08), (0, 0.08)],
                (IRON, YELLOW, TEAL_GLOW, DARK), 12)
lift.on().around(4).decal((0, 0.09, 0.7), [(-0.35, -0.25), (0.35, -0.25), (0, 0.3)], TEAL_GLOW,
                          (-90, 0, 0))

loot = Model("dungeon_loot")
loot.on().plate((0, 0.45, 0), star(0.45, 0.32, 8), 0.14, BRASS)
loot.on().ball((0, 0.45, 0), 0.2, GOLD_GLOW, 6, 4)

arrow = Model("dungeon_arrow")
arrow.on().decal((0, 0, 0), [(0, -0.3), (0.42, 0.08), (0.42, 0.3), (0, -0.04), (-0.42, 0.3),
                             (-0.42, 0.08)], TEAL_GLOW, (-90, 0, 0))

save(chest, gate, keg, vent, lift, loot, arrow)
