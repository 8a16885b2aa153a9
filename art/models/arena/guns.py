"""The player's guns: origin at the grip, barrel along +Z at BORE metres above it."""

from kit.export import save
from kit.model import Model
from kit.paint import (AMBER_GLOW, BLACK, BRASS, CREAM, CYAN_GLOW, DARK, GREEN_GLOW, IRON,
                       MAGENTA_GLOW, OLIVE, ORANGE, RED, STEEL, VIOLET, YELLOW)
from kit.parts import FORWARD, Parts, circle, rectangle

BORE = 0.13


def gun(name: str, colour: str, glow: str) -> tuple[Model, Parts, Parts]:
    """The grip and receiver that all share. Also returns the bore's parts, single and mirrored."""
    model = Model(name, 700)
    model.on().box((0, 0, 0), (0.055, 0.19, 0.08), DARK, lean=0.03)
    bore, sides = model.on().moved((0, BORE, 0)), model.both().moved((0, BORE, 0))
    bore.box((0, 0, 0.07), (0.14, 0.15, 0.34), colour, 0.022, top=(0.8, 0.92))
    bore.decal((0, 0, -0.099), circle(0.035, 6), glow, (0, 180, 0))
    sides.decal((0.067, 0, 0.07), rectangle(0.18, 0.03, 0.02), glow, (-5, 90, 0))
    return model, bore, sides


def blaster() -> Model:
    model, bore, sides = gun("blaster", CREAM, CYAN_GLOW)
    bore.lathe((0, 0, 0.22), [(0.05, 0), (0.05, 0.12), (0.058, 0.12), (0.058, 0.16), (0.07, 0.17),
                              (0.06, 0.28), (0.04, 0.28), (0, 0.26)],
               (DARK, DARK, CYAN_GLOW, DARK, IRON, STEEL, CYAN_GLOW), 8, FORWARD)
    bore.box((0, 0.075, 0.17), (0.08, 0.06, 0.36), ORANGE, 0.014, top=(0.7, 0.85))
    bore.box((0, -0.1, 0.18), (0.07, 0.11, 0.1), ORANGE, 0.012, lean=-0.02)
    return model


def scattergun() -> Model:
    model, bore, sides = gun("scattergun", RED, AMBER_GLOW)
    sides.lathe((0.055, 0.01, 0.2), [(0.05, 0), (0.05, 0.22), (0.075, 0.34), (0.055, 0.34),
                                     (0, 0.29)], (IRON, STEEL, DARK, AMBER_GLOW), 6, FORWARD)
    bore.box((0, -0.06, 0.31), (0.19, 0.09, 0.2), CREAM, 0.02, bottom=(0.7, 0.9))
    for along in (0, 0.06, 0.12):
        bore.rod((-0.06, 0.085, along), (0.06, 0.085, along), 0.024, BRASS, sides=5)
    return model


def railgun() -> Model:
    model, bore, sides = gun("railgun", VIOLET, MAGENTA_GLOW)
    bore.around(2, "Z").box((0, 0.055, 0.45), (0.08, 0.52, 0.05), CREAM, 0.01, top=(0.45, 0.5),
                            turn=FORWARD)
    bore.rod((0, 0, 0.2), (0, 0, 0.62), 0.02, MAGENTA_GLOW, sides=4)
    for along in (0.28, 0.37, 0.46):
        bore.rod((0, 0, along), (0, 0, along + 0.03), 0.1 - along * 0.05, DARK)
    bore.lathe((0, 0.11, -0.04), [(0, 0), (0.028, 0), (0.04, 0), (0.034, 0.12), (0.046, 0.22),
                                  (0, 0.22)], (MAGENTA_GLOW, BLACK, DARK, IRON, MAGENTA_GLOW), 6,
               FORWARD)
    return model


def launcher() -> Model:
    model, bore, sides = gun("launcher", OLIVE, GREEN_GLOW)
    bore.lathe((0, 0, 0.12), [(0, 0), (0.11, 0), (0.135, 0.03), (0.135, 0.16), (0.085, 0.19),
                              (0.085, 0.32), (0.115, 0.34), (0.115, 0.44), (0.085, 0.44),
                              (0, 0.36)],
               (DARK, STEEL, IRON, STEEL, OLIVE, DARK, YELLOW, BLACK, GREEN_GLOW), 8, FORWARD)
    bore.around(8, "Z").decal((0, 0.128, 0.215), rectangle(0.035, 0.09), GREEN_GLOW, (-90, 0, 0))
    bore.box((0, 0.14, 0.5), (0.025, 0.07, 0.06), DARK, top=(1, 0.4))
    return model


save(blaster(), scattergun(), railgun(), launcher())
