"""Breach's guns, with the origin at the grip, and its props, with the origin in the middle."""

from kit.export import save
from kit.model import Model
from kit.paint import (AMBER_GLOW, BLACK, BRASS, CREAM, CYAN_GLOW, DARK, IRON, MAGENTA_GLOW, RED,
                       STEEL, TEAL, YELLOW, Bare)
from kit.parts import FORWARD, Parts, circle, rectangle

BORE = 0.1


def gun(name: str, length: float) -> tuple[Model, Parts, Parts]:
    """Also returns the parts along the bore, single and mirrored."""
    model = Model(name, 900)
    model.joint("muzzle", "root", (0, BORE, length))
    model.on().box((0, 0, 0), (0.042, 0.15, 0.06), DARK, 0.008, lean=0.025)
    model.on().box((0, 0.015, 0.075), (0.014, 0.012, 0.09), IRON)
    return model, model.on().moved((0, BORE, 0)), model.both().moved((0, BORE, 0))


def pistol() -> Model:
    model, bore, sides = gun("breach_pistol", 0.33)
    bore.box((0, 0.005, 0.12), (0.062, 0.065, 0.34), Bare("#c9d0dc"), 0.011, top=(0.75, 0.97))
    bore.box((0, -0.045, 0.15), (0.054, 0.05, 0.27), DARK, 0.008)
    bore.box((0, 0, 0.3), (0.072, 0.078, 0.06), IRON, 0.01)
    bore.box((0, 0.05, 0.3), (0.008, 0.02, 0.02), CYAN_GLOW)
    sides.box((0.015, 0.045, -0.03), (0.012, 0.018, 0.02), BLACK)
    sides.decal((0.015, 0.047, -0.0415), rectangle(0.006, 0.008), CYAN_GLOW, (0, 180, 0))
    sides.box((0.029, -0.008, 0.17), (0.005, 0.01, 0.17), CYAN_GLOW)
    for z in (-0.02, 0, 0.02, 0.04):
        sides.box((0.027, 0.003, z), (0.007, 0.04, 0.008), DARK, turn=(0, 0, 6))
    bore.box((0, -0.005, -0.055), (0.018, 0.04, 0.025), DARK, turn=(-25, 0, 0))
    return model


def smg() -> Model:
    model, bore, sides = gun("breach_smg", 0.47)
    bore.box((0, -0.005, 0.11), (0.072, 0.095, 0.38), YELLOW, 0.013, top=(0.8, 0.95))
    bore.box((0, 0.047, 0.1), (0.028, 0.016, 0.3), DARK)
    bore.lathe((0, 0, 0.29), [(0.034, 0), (0.034, 0.05), (0.036, 0.05), (0.036, 0.065),
                              (0.032, 0.065), (0.032, 0.18), (0, 0.18)],
               (IRON, IRON, MAGENTA_GLOW, IRON, STEEL, BLACK), 8, FORWARD)
    bore.box((0, -0.14, 0.13), (0.034, 0.2, 0.055), IRON, 0.006, lean=-0.02)
    sides.box((0.02, 0.07, -0.02), (0.007, 0.04, 0.025), BLACK)
    bore.box((0, 0.068, 0.24), (0.008, 0.028, 0.012), MAGENTA_GLOW)
    sides.box((0.033, 0, 0.03), (0.008, 0.035, 0.13), BLACK)
    for z in (0.14, 0.18, 0.22):
        sides.box((0.033, 0, z), (0.005, 0.035, 0.014), MAGENTA_GLOW, turn=(20, 0, 0))
    bore.box((0, -0.01, -0.09), (0.05, 0.06, 0.04), DARK, 0.008)
    return model


def shotgun() -> Model:
    model, bore, sides = gun("breach_shotgun", 0.62)
    bore.box((0, -0.01, 0.06), (0.095, 0.095, 0.27), RED, 0.016, top=(0.8, 0.9))
    sides.lathe((0.026, 0.012, 0.18), [(0.026, 0), (0.026, 0.38), (0.033, 0.39), (0.033, 0.44),
                                       (0, 0.43)], (STEEL, DARK, IRON, BLACK), 8, FORWARD)
    bore.box((0, -0.04, 0.32), (0.1, 0.06, 0.22), DARK, 0.014)
    bore.box((0, 0.036, 0.36), (0.008, 0.008, 0.36), AMBER_GLOW)
    bore.box((0, 0.042, 0.05), (0.04, 0.014, 0.16), CREAM, 0.004)
    for z in (0, 0.04, 0.08, 0.12):
        bore.rod((0.056, -0.04, z), (0.056, 0.015, z), 0.015, BRASS)
    bore.decal((0, -0.005, -0.074), circle(0.016, 6), AMBER_GLOW, (-6, 180, 0))
    return model


def door() -> Model:
    model = Model("breach_door", 900)
    model.on().box((0, 0, 0), (1.62, 2.46, 0.1), "#3f7fd0", 0.02)
    face = model.on().around(2)
    for x in (-0.36, 0.36):
        face.box((x, -0.3, 0.05), (0.52, 0.8, 0.04), "#2c589c", 0.015)
    face.box((0, -1.02, 0.05), (1.5, 0.3, 0.02), YELLOW)
    for x in range(-2, 3):
        face.decal((x * 0.28, -1.02, 0.064), rectangle(0.13, 0.3, 0.16), BLACK)
    face.lathe((0, 0.62, 0.05), [(0.3, 0), (0.27, 0.04), (0.21, 0.04), (0, 0.02)],
               (STEEL, IRON, AMBER_GLOW), 10, FORWARD)
    for x in (-0.08, 0.08):
        face.box((x, 0.62, 0.09), (0.03, 0.44, 0.02), DARK)
    face.box((0.66, 0.05, 0.08), (0.07, 0.34, 0.07), STEEL, 0.015)
    for y in (-0.7, 0.8):
        face.box((-0.7, y, 0.06), (0.24, 0.12, 0.03), IRON)
    return model


def plank() -> Model:
    """A piece of a door."""
    model = Model("breach_plank")
    model.on().plate((0, 0, 0), [(-0.2, -0.4), (0.16, -0.3), (0.2, 0.42), (0.02, 0.26),
                                 (-0.14, 0.36)], 0.08, "#3f7fd0")
    return model


def barrel() -> Model:
    model = Model("breach_barrel")
    model.on().lathe((0, -0.55, 0), [(0, 0), (0.38, 0), (0.38, 0.08), (0.35, 0.1), (0.35, 0.36),
                                     (0.37, 0.38), (0.37, 0.72), (0.35, 0.74), (0.35, 1),
                                     (0.38, 1.02), (0.38, 1.1), (0.32, 1.1), (0, 1.06)],
                     (DARK, DARK, DARK, RED, AMBER_GLOW, YELLOW, AMBER_GLOW, RED, DARK, DARK, STEEL,
                      RED), 12)
    signs = model.on().around(4)
    signs.decal((0, 0, 0.374), [(-0.11, -0.11), (0.11, -0.11), (0, 0.13)], BLACK)
    signs.decal((0, -0.02, 0.379), rectangle(0.025, 0.11), AMBER_GLOW)
    return model


def crate() -> Model:
    model = Model("breach_crate")
    model.on().box((0, 0, 0), (0.84, 0.84, 0.84), TEAL, 0.04)
    sides = model.on().around(4)
    sides.box((0.38, 0, 0.38), (0.14, 0.9, 0.14), STEEL, 0.02)
    sides.decal((0, 0.1, 0.425), rectangle(0.4, 0.26), CREAM)
    sides.decal((0, -0.2, 0.425), rectangle(0.4, 0.04), CYAN_GLOW)
    return model


def chair() -> Model:
    model = Model("breach_chair")
    model.on().box((0, -0.03, 0), (0.52, 0.09, 0.52), RED, 0.025)
    model.on().box((0, 0.33, -0.24), (0.5, 0.32, 0.07), RED, 0.025, lean=-0.03)
    model.both().rod((0.22, -0.5, -0.24), (0.2, 0.3, -0.22), 0.022, STEEL)
    model.both().rod((0.24, -0.5, 0.24), (0.2, -0.05, 0.2), 0.022, STEEL)
    return model


def lift() -> Model:
    """The origin is in the middle of its floor, on top of a column."""
    model = Model("breach_lift")
    model.on().box((0, -0.15, 0), (2.96, 0.3, 2.96), IRON, 0.02)
    model.on().box((0, -4.3, 0), (2.9, 8, 2.9), DARK)
    edges = model.on().around(4)
    edges.decal((0, 0.005, 1.22), rectangle(2.2, 0.2), YELLOW, (-90, 0, 0))
    edges.decal((0, 0.005, 0.55), [(-0.4, 0.2), (0, -0.2), (0.4, 0.2)], CYAN_GLOW, (-90, 0, 0))
    return model


save(pistol(), smg(), shotgun(), door(), plank(), barrel(), crate(), chair(), lift())
