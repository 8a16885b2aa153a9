"""The forest's obstacles: marked with red, which no scenery has."""

from math import degrees

from kit.export import save
from kit.finish import MATT
from kit.model import Model
from kit.paint import CREAM, glow
from kit.parts import FORWARD, LEFTWARD, star
from kit.pose import Clip, Pose, keys, wave

BARK = "#6b3d24"
HEARTWOOD = "#f0c684"
MOSS = "#4f7a2a"
SCARLET = "#e5291f"
THORN = "#5a1430"
EMBER = glow("#ff3a12")


def falling_tree() -> Model:
    model = Model("rush_tree", finish=MATT)
    model.on().lathe((0, 0, 0), [(0.8, 0), (0.5, 0.3), (0.48, 0.45), (0, 0.45)],
                     [BARK, BARK, HEARTWOOD], 7)
    trunk = model.joint("trunk", "root", (0, 0.4, 0))
    trunk.lathe((0, 0, 0), [(0, 0), (0.46, 0), (0.42, 1.2), (0.38, 4.5), (0.26, 8.4), (0, 8.6)],
                [HEARTWOOD, BARK, BARK, BARK, BARK], 7)
    # Boughs and fungus grow only along the track, so that the fallen trunk stays low.
    for number in range(7):
        y, side = 0.9 + number, 1 if number % 2 else -1
        for z in (-0.3, 0.3):
            trunk.moved((0.1 * side, y + z, z), scale=(0.8, 1.3, 0.7)).ball((0, 0, 0), 0.24, EMBER,
                                                                            5, 2)
        if number > 3:
            trunk.rod((0, y, 0), (0, y + 1.1, side * 0.8), 0.14, BARK, taper=0.4, sides=4)
    crown = model.joint("crown", "trunk", (0, 8, 0))
    for at, radius in (((-0.3, 2.3, 0), 1.5), ((-0.9, 1, 0.3), 1.15), ((0.5, 1, -0.3), 1.15)):
        crown.ball(at, radius, [SCARLET, SCARLET, "#ff7a1c", "#ffa02c"], 7, 4)
    model.collider("trunk", (0, 4, 0), (0.6, 8, 0.6))
    model.collider("crown", (-0.3, 1.8, 0), (2.4, 3.2, 1.6))

    def lean(angle: float, whip: float = 0) -> Pose:
        return Pose(trunk=(0, 0, -angle), crown=(0, 0, whip))

    model.animate(move=keys((0, lean(0)), (0.2, lean(6, 8)), (0.4, lean(2, -6)),
                            (1.3, lean(90, 22), "in"), (1.45, lean(85, -8), "out"),
                            (1.6, lean(90), "in"), (2.6, lean(90))))
    return model


def swinging_log() -> Model:
    model = Model("rush_log", finish=MATT)
    model.both().rod((9.4, -0.3, 0), (8.6, 7.4, 0), 0.6, BARK, taper=0.6)
    model.both().rod((9.3, 7, 0), (0, 7.5, 0), 0.4, BARK, taper=0.75)
    for x in (2.5, 5.5, 8.5):
        model.both().moved((x, 7.9, 0), scale=(1.6, 0.7, 1)).ball((0, 0, 0), 1, MOSS, 6, 3)
    model.pair("rope", "root", (0.7, 7.2, 0)).rod((0, 0, 0), (0, -5.9, 0), 0.06, HEARTWOOD, sides=4)
    log = model.joint("log", "rope.L", (0, -5.9, 0))
    log.lathe((-0.7, 0, 0), [(0, -1.2), (0.6, -1.2), (0.6, -0.85), (0.64, -0.85), (0.64, -0.6),
                             (0.6, -0.6), (0.6, 0.6), (0.64, 0.6), (0.64, 0.85), (0.6, 0.85),
                             (0.6, 1.2), (0, 1.2)],
              [HEARTWOOD, BARK, EMBER, EMBER, EMBER, "#a9683a", EMBER, EMBER, EMBER, BARK,
               HEARTWOOD], 8, LEFTWARD)
    for x in (-1.7, -1, -0.4, 0.3):
        log.moved((x, 0, 0), (x * 60, 0, 0)).around(4, "X").rod(
            (0, 0.55, 0), (0, 0.95, 0), 0.13, CREAM, taper=0, sides=3, caps=False)
    model.collider("log", (-0.7, 0, 0), (2.4, 1.25, 1.1))
    model.animate(move=Clip(2.6, lambda t: Pose(rope_L=(0, 0, 20 * wave(t)),
                                                rope_R=(0, 0, 20 * wave(t)),
                                                log=(0, 0, -20 * wave(t)))))
    return model


def boulder() -> Model:
    radius, swing = 1.05, 1.5
    model = Model("rush_boulder", finish=MATT)
    stone = model.joint("stone", "root", (0, radius, 0))
    stone.moved(turn=FORWARD).ball((0, 0, 0), radius, ["#b9b2a4", "#8d8a84", "#6f7468", "#8d8a84",
                                                       "#b9b2a4"], 9, 5)
    stone.plate((0, 0, 0.95), star(0.7, 0.25, 3), 0.2, EMBER)
    stone.around(9, "Z").rod((0, 0.9, 0), (0, 1.25, 0), 0.2, SCARLET, taper=0, sides=4, caps=False)
    for roll in (0, 45):
        model.collider("stone", (0, 0, 0), (1.55, 1.55, 1.4), (0, 0, roll))
    model.animate(move=Clip(3, lambda t: Pose(
        stone_at=(swing * wave(t), 0, 0), stone=(0, 0, -degrees(swing * wave(t) / radius)))))
    return model


def toadstool() -> Model:
    model = Model("rush_toadstool", finish=MATT)
    stalk = model.joint("stalk", "root", (0, 0, 0))
    stalk.lathe((0, 0, 0), [(0.62, 0), (0.55, 0.4), (0.36, 1.1), (0.55, 1.15), (0.33, 1.35),
                            (0.33, 1.7)], CREAM, 8)
    cap = model.joint("cap", "stalk", (0, 1.6, 0))
    cap.lathe((0, 0, 0), [(0, 0.1), (1.1, -0.1), (1.25, 0.05), (1.05, 0.55), (0.55, 0.95),
                          (0, 1.05)], [EMBER, CREAM, SCARLET, SCARLET, SCARLET], 10)
    cap.around(5).ball((0, 0.34, 1), 0.2, CREAM, 5, 2)
    cap.around(5).ball((0.42, 0.74, 0.55), 0.17, CREAM, 5, 2)
    model.collider("stalk", (0, 0.8, 0), (0.8, 1.6, 0.8))
    model.collider("stalk", (0, 1.95, 0), (2, 0.8, 1.6))
    model.animate(move=Clip(2, lambda t: Pose(stalk=(0, 0, 15 * wave(t)), cap=(0, 360 * t, 0))))
    return model


def bramble() -> Model:
    model = Model("rush_bramble", finish=MATT)
    parent = "root"
    for number in range(5):
        coil = model.joint(f"coil{number}", parent, (1, 0, 0) if number else (-2, 0.33, 0))
        parent = f"coil{number}"
        coil.lathe((0, 0, 0), [(0, -0.6), (0.2, -0.55), (0.3, 0), (0.2, 0.55), (0, 0.6)],
                   [THORN, "#a8203a", THORN, THORN], 6, LEFTWARD)
        for x in (-0.3, 0.2):
            coil.moved((x, 0, 0), (x * 90, 0, 0)).around(4, "X").rod(
                (0, 0.2, 0), (0.12, 0.55, 0), 0.1, EMBER, taper=0, sides=3, caps=False)
        model.collider(parent, (0, 0, 0), (1, 0.5, 0.5))
    model.animate(move=Clip(2, lambda t: Pose(coil0=360 * t, **{
        f"coil{number}_at": (0, 0.07 * wave(2 * t, number / 3), 0) for number in range(1, 5)})))
    return model


save(falling_tree(), swinging_log(), boulder(), toadstool(), bramble())
