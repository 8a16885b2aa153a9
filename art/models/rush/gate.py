"""The wall between two of Rush's places, the extra life, and the marks before obstacles."""

from kit.export import save
from kit.finish import MATT
from kit.model import Model
from kit.paint import CREAM, CYAN_GLOW, DARK, IRON, ORANGE, STEEL, glow
from kit.parts import FORWARD, star
from kit.pose import Clip, Pose


def gate() -> Model:
    model = Model("rush_gate", finish=MATT)
    side, middle = model.both(), model.on()
    side.box((27, 8, 0), (40, 17, 2), IRON)
    middle.box((0, 12.5, 0), (14, 8, 2), IRON)
    side.box((6.9, 4.5, 0), (2, 9, 3.4), STEEL, bevel=0.2, bottom=(1.15, 1.2))
    middle.box((0, 9.2, 0), (16.6, 1.8, 3.6), ORANGE, bevel=0.25)
    side.hull([(x, y, z) for x, y in ((6, 6), (6, 8.4), (3.6, 8.4)) for z in (-1.6, 1.6)], STEEL)
    for z in (-1.75, 1.75):
        side.rod((5.8, 0, z), (5.8, 6, z), 0.16, CYAN_GLOW, sides=4)
        side.rod((5.8, 6, z), (3.55, 8.2, z), 0.16, CYAN_GLOW, sides=4)
        side.rod((3.55, 8.2, z), (0, 8.2, z), 0.16, CYAN_GLOW, sides=4)
    middle.box((0, 0.01, 0), (12, 0.1, 3.4), DARK)
    for square in range(-5, 6):
        middle.box((square, 0.04, 0.5 - square % 2), (1, 0.08, 1), CREAM)
    for x in (11.5, 18, 25, 33):
        side.box((x, 8.5, 0), (2, 19, 3), DARK, bevel=0.2, bottom=(1.3, 1.8))
        side.box((x - 3, 12.5, 0), (0.4, 4, 2.2), CYAN_GLOW)
    for y in (2, 6.5):
        side.box((27, y, 0), (38, 0.5, 2.4), ORANGE if y > 2 else DARK)
    cog = model.joint("cog", "root", (0, 13, 1.5))
    cog.plate((0, 0, 0), star(3.3, 2.6, 12), 0.6, STEEL)
    cog.lathe((0, 0, 0.3), [(2.2, 0), (2, 0.2), (1.7, 0.2), (0.9, 0.25), (0, 0.5)],
              [DARK, CYAN_GLOW, DARK, ORANGE], 12, FORWARD)
    model.animate(move=Clip(2, lambda t: Pose(cog=(0, 0, 60 * t))))
    return model


def life() -> Model:
    outline = [(0, -0.5), (0.5, 0), (0.54, 0.24), (0.38, 0.44), (0.16, 0.44), (0, 0.26)]
    outline += [(-x, y) for x, y in outline[-2:0:-1]]
    model = Model("rush_life")
    model.on().plate((0, 0, 0), outline, 0.26, glow("#ff2a6a"))
    model.on().moved(scale=(1.22, 1.22, 1)).plate((0, 0, 0), outline, 0.12, CREAM)
    return model


def mark(name: str, colour: str, outlines: list[list[tuple[float, float]]], lift: float) -> Model:
    """Lies in a lane half a metre wide, from the origin back towards the runner."""
    model = Model(name, finish=MATT)
    for outline in outlines:
        model.on().decal((0, lift, 0), outline, glow(colour), (-90, 0, 0))
    return model


TOOTH = [(-0.25, 0), (0.25, 0), (0.25, 1), (0, 4.2), (-0.25, 1)]
RUNGS = [[(-0.25, y), (0.25, y), (0.25, y + depth), (-0.25, y + depth)]
         for y, depth in ((0.3, 0.8), (1.9, 0.6), (3.3, 0.4))]

save(gate(), life(), mark("rush_mark_steer", "#e81420", [TOOTH], 0.05),
     mark("rush_mark_jump", "#10b4f0", RUNGS, 0.035))
