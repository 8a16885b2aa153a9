"""The graveyard's obstacles: pale, with a green glow that no scenery has."""

from kit.export import save
from kit.finish import MATT
from kit.model import Model
from kit.paint import BLACK, DARK, IRON, STEEL, glow
from kit.parts import FORWARD, Parts, circle, rectangle
from kit.pose import Clip, Pose, wave

BONE = "#f1e9d2"
MARBLE = "#c9cbdc"
TIMBER = "#5b4050"
COFFIN = "#b9774a"
WISP = glow("#52ff5e")


def skull(parts: Parts, size: float) -> None:
    head = parts.moved(scale=(size, size, size))
    head.box((0, 0.1, 0), (1, 0.8, 0.8), BONE, bevel=0.2)
    head.box((0, -0.4, 0.05), (0.6, 0.3, 0.6), BONE, bottom=(0.8, 0.8))
    for yaw in (0, 180):
        face = head.moved(turn=(0, yaw, 0))
        for x in (-0.2, 0.2):
            face.decal((x, 0.08, 0.405), circle(0.17, 6), BLACK)
            face.decal((x, 0.08, 0.42), circle(0.1, 6), WISP)
        face.decal((0, -0.14, 0.405), [(-0.07, -0.05), (0.07, -0.05), (0, 0.07)], BLACK)


def tombstone() -> Model:
    model = Model("rush_tombstone", finish=MATT)
    model.on().box((0, 0.12, 0), (2.1, 0.24, 0.9), IRON, top=(0.85, 0.7))
    slab = model.joint("slab", "root", (0, 0.1, 0))
    slab.plate((0, 0, 0), [(-0.7, 0), (0.7, 0), (0.8, 1.7), (0.6, 2.1), (0.25, 2.3), (-0.25, 2.3),
                           (-0.6, 2.1), (-0.8, 1.7)], 0.4, MARBLE)
    slab.decal((0, 1.3, 0.205), rectangle(0.36, 1.36), DARK)
    slab.decal((0, 1.55, 0.21), rectangle(1, 0.36), DARK)
    slab.decal((0, 1.3, 0.22), rectangle(0.18, 1.2), WISP)
    slab.decal((0, 1.55, 0.22), rectangle(0.84, 0.18), WISP)
    skull(model.joint("skull", "slab", (0, 2.65, 0)), 0.62)
    model.collider("slab", (0, 1.1, 0), (1.4, 2.2, 0.4))
    model.collider("skull", (0, 0, 0), (0.5, 0.5, 0.5))
    model.animate(move=Clip(1.5, lambda t: Pose(slab=(0, 0, 13 * wave(t)), skull=(0, 360 * t, 0),
                                                skull_at=(0, 0.1 * wave(2 * t), 0))))
    return model


def ghost() -> Model:
    sheet = "#e6fff0"
    model = Model("rush_ghost", finish=MATT)
    body = model.joint("body", "root", (0, 1.7, 0))
    body.lathe((0, 0, 0), [(0, -0.5), (0.72, -0.55), (0.66, 0.2), (0.58, 0.65), (0.35, 0.95),
                           (0, 1.05)], sheet, 10)
    for x in (-1, 1):
        eye = body.moved((x * 0.23, 0.42, 0.6), (-10, x * 14, x * 18))
        eye.decal((0, 0, 0), rectangle(0.3, 0.24), BLACK)
        eye.decal((0, 0, 0.01), rectangle(0.17, 0.12), WISP)
    body.moved((0, -0.02, 0.68), scale=(1, 1.4, 1)).decal((0, 0, 0), circle(0.17, 7), BLACK)
    hem = model.joint("hem", "body", (0, -0.5, 0))
    hem.around(7).rod((0.48, 0.05, 0), (0.6, -0.85, 0.15), 0.27, sheet, taper=0, sides=4)
    hem.rod((0, 0, 0), (0, -1.05, 0), 0.36, WISP, taper=0, sides=5)
    arm = model.pair("arm", "body", (0.55, 0.15, 0.1))
    arm.rod((0, 0, 0), (0.65, 0.15, 0.2), 0.24, sheet, taper=0.45, sides=5)
    for y in (-0.2, 0, 0.2):
        arm.rod((0.6, 0.15, 0.2), (0.9, 0.15 + y, 0.35), 0.07, WISP, taper=0, sides=3)
    model.collider("body", (0, -0.15, 0), (1.2, 2.2, 0.9))
    model.collider("arm.L", (0.35, 0.08, 0.1), (0.7, 0.3, 0.3))
    model.collider("arm.R", (-0.35, 0.08, 0.1), (0.7, 0.3, 0.3))
    model.animate(move=Clip(3, lambda t: Pose(
        body_at=(1.5 * wave(t), 0.15 * wave(2 * t), 0), body=(0, 0, -14 * wave(t, 0.25)),
        hem=(0, 360 * t, 0), arm=(0, 0, 20 + 25 * wave(3 * t)))))
    return model


def axe() -> Model:
    model = Model("rush_axe", finish=MATT)
    frame = model.both()
    frame.box((9, 3.6, 0), (0.6, 7.2, 0.6), TIMBER, bottom=(1.4, 1.4))
    frame.rod((9, 4.8, 0), (6.6, 7, 0), 0.22, TIMBER, sides=4)
    model.on().box((0, 7.2, 0), (19.4, 0.55, 0.55), TIMBER)
    skull(model.on().moved((0, 7.1, 0.35)), 0.9)
    shaft = model.joint("shaft", "root", (0, 7, 0))
    shaft.rod((0, 0, 0), (0, -6.3, 0), 0.11, BONE)
    head = model.joint("head", "shaft", (0, -5.7, 0))
    edge = [(0.75, -0.95), (1.15, -0.5), (1.3, 0), (1.15, 0.5), (0.75, 0.95)]
    for yaw in (0, 180):
        side = head.moved(turn=(0, yaw, 0))
        side.plate((0, 0, 0), [(0, -0.22), (0.5, -0.35), *edge, (0.5, 0.35), (0, 0.22)], 0.16,
                   STEEL)
        side.plate((0, 0, 0), [*[(x + 0.14, y * 1.06) for x, y in edge], *edge[::-1]], 0.1, WISP)
    head.box((0, 0, 0), (0.4, 0.7, 0.34), DARK, bevel=0.05)
    model.collider("shaft", (0, -3, 0), (0.2, 5, 0.2))
    model.collider("head", (0, 0, 0), (2.5, 1.3, 0.25))
    model.animate(move=Clip(2.6, lambda t: Pose(shaft=(0, 0, 24 * wave(t)),
                                                head=(0, 0, 6 * wave(t, -0.12)))))
    return model


def coffins() -> Model:
    outline = [(-1.15, -0.25), (0.55, -0.45), (1.15, -0.28), (1.15, 0.28), (0.55, 0.45),
               (-1.15, 0.25)]
    model = Model("rush_coffins", finish=MATT)
    for name, x, yaw in (("left", 1.2, 0), ("right", -1.2, 180)):
        box = model.on().moved((x, 0, 0), (0, yaw, 0))
        box.plate((0, 0.22, 0), outline, 0.44, COFFIN, turn=FORWARD)
        box.moved(scale=(1.01, 1, 1.03)).plate((0, 0.48, 0), outline, 0.1, WISP, turn=FORWARD)
        lid = model.joint(name, "root", (x, 0.58, 0)).moved(turn=(0, yaw, 0))
        lid.moved(scale=(1.03, 1, 1.1)).plate((0, 0, 0), outline, 0.12, COFFIN, turn=FORWARD)
        lid.box((0.1, 0.07, 0), (1.3, 0.04, 0.14), BONE)
        lid.box((0.4, 0.07, 0), (0.14, 0.04, 0.6), BONE)
        model.collider(name, (0, -0.05, 0), (2.3, 0.14, 0.7))
    model.collider("root", (0, 0.25, 0), (4.6, 0.5, 0.7))
    model.animate(move=Clip(0.8, lambda t: Pose(
        left=(0, 0, 5 * wave(t)), left_at=(0, 0.1 * abs(wave(t)), 0),
        right=(0, 0, 5 * wave(t, 0.25)), right_at=(0, 0.1 * abs(wave(t, 0.25)), 0))))
    return model


def bone_wheel() -> Model:
    model = Model("rush_bone_wheel", finish=MATT)
    model.on().box((0, 1.1, 0), (0.3, 2.2, 0.3), IRON, bottom=(2, 2))
    wheel = model.joint("wheel", "root", (0, 2.15, 0.3))
    skull(wheel, 0.85)
    spoke = wheel.around(4, "Z")
    spoke.rod((0.3, 0, 0), (1.6, 0, 0), 0.13, BONE, sides=5)
    for y in (-0.13, 0.13):
        spoke.ball((1.6, y, 0), 0.2, BONE, 5, 3)
    spoke.plate((1.7, 0, 0), [(0, -0.15), (0.3, 0.05), (0.2, 0.5), (-0.15, 0.85), (0, 0.3)], 0.08,
                WISP)
    model.collider("root", (0, 1.1, 0), (0.35, 2.2, 0.35))
    model.collider("wheel", (0, 0, 0), (3.8, 0.3, 0.3))
    model.collider("wheel", (0, 0, 0), (0.3, 3.8, 0.3))
    model.animate(move=Clip(3, lambda t: Pose(wheel=(0, 0, 360 * t))))
    return model


save(tombstone(), ghost(), axe(), coffins(), bone_wheel())
