"""What gets thrown, centred on its origin, the pieces that it leaves, and two signs."""

from kit.export import save
from kit.finish import MATT
from kit.model import Model
from kit.paint import BLACK, CREAM, DARK, IRON, RED, RED_GLOW, STEEL, glow
from kit.parts import rectangle

monitor = Model("brawl_monitor")
part = monitor.on()
part.box((0, 0.06, 0.08), (0.6, 0.44, 0.18), "#d8d2c0", 0.03)
part.box((0, 0.06, -0.09), (0.48, 0.18, 0.36), "#b9b29e", top=(0.6, 0.6), turn=(-90, 0, 0))
part.box((0, -0.22, 0), (0.36, 0.12, 0.3), IRON, top=(0.4, 0.4))
part.decal((0, 0.07, 0.175), rectangle(0.5, 0.33), BLACK)
for index, height in enumerate((0.08, 0.14, 0.11, 0.24)):
    part.decal((index * 0.1 - 0.15, height / 2 - 0.05, 0.18), rectangle(0.07, height),
               glow("#35d8ff"))

chair = Model("brawl_chair")
part = chair.on()
part.box((0, -0.05, 0.02), (0.54, 0.11, 0.52), RED, 0.035)
part.box((0, 0.29, -0.24), (0.5, 0.46, 0.09), RED, 0.035, top=(0.85, 1), lean=-0.04)
part.box((0, 0.06, -0.29), (0.09, 0.36, 0.04), DARK)
part.rod((0, -0.44, 0), (0, -0.1, 0), 0.04, STEEL, caps=False)
part.around(5).box((0, -0.45, 0.16), (0.06, 0.05, 0.32), DARK)
part.around(5).box((0, -0.49, 0.29), (0.06, 0.06, 0.07), BLACK)
chair.both().box((0.29, 0.12, 0), (0.06, 0.04, 0.34), DARK)
chair.both().box((0.29, 0.02, -0.04), (0.03, 0.18, 0.05), DARK)

mug = Model("brawl_mug")
part = mug.on()
part.lathe((0, -0.13, 0), [(0, 0), (0.11, 0), (0.12, 0.09), (0.125, 0.17), (0.13, 0.26),
                           (0.105, 0.26), (0.1, 0.21), (0, 0.21)],
           (CREAM, CREAM, RED, CREAM, CREAM, CREAM, "#3c2012"), 10)
part.plate((0.11, 0, 0), [(0, -0.09), (0.1, -0.06), (0.1, 0.08), (0, 0.09), (0, 0.055),
                          (0.065, 0.05), (0.065, -0.035), (0, -0.055)], 0.04, CREAM)

parcel = Model("brawl_parcel", finish=MATT)
part = parcel.on()
part.box((0, 0, 0), (0.56, 0.44, 0.46), "#c8965a", 0.015)
part.box((0, 0, 0), (0.11, 0.45, 0.47), RED)
part.decal((0.16, 0.06, 0.235), rectangle(0.15, 0.11), CREAM)

gate = Model("brawl_gate")
for height in (0.25, 0.55, 0.85, 1.15):
    gate.on().box((0, height, 0), (0.04, 0.04, 1), RED_GLOW)

lane = Model("brawl_lane", finish=MATT)  # a metre square, from its origin along +Z
for start in (0.14, 0.42, 0.7):
    for colour, lift, width in ((BLACK, 0, 0.03), (CREAM, 0.01, 0)):
        for side in (-1, 1):
            outline = [(0, start + 0.14 - width / 2), (side * (0.5 + width), start - width / 2),
                       (side * (0.5 + width), start + 0.13 + width / 2),
                       (0, start + 0.27 + width / 2)]
            lane.on().decal((0, lift, 0), outline[::side], colour, (-90, 180, 0))

shard, scrap, sheet = (Model(f"brawl_{name}") for name in ("shard", "scrap", "sheet"))
shard.on().plate((0, 0, 0), [(-0.08, -0.05), (0.1, -0.03), (0, 0.1)], 0.025, "#d8e4e8")
scrap.on().box((0, 0, 0), (0.22, 0.06, 0.14), RED, top=(0.6, 0.8))
sheet.on().box((0, 0, 0), (0.2, 0.008, 0.28), "#ffffff")
save(monitor, chair, mug, parcel, gate, lane, shard, scrap, sheet)
