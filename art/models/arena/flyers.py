"""The three flyers: a needle under one rotor, a wide twin-fan gunship and a fat quadcopter.
Each has its origin at its centre and a `muzzle` joint where its shots start."""

from typing import Callable

from kit.export import save
from kit.model import Model
from kit.paint import (AMBER_GLOW, BLACK, CREAM, DARK, IRON, MAGENTA_GLOW, OLIVE, RED, RED_GLOW,
                       STEEL, VIOLET, WINE, YELLOW)
from kit.parts import FORWARD, ZERO, Parts, circle, rectangle
from kit.pose import Clip, Pose, keys, wave

TURNS_A_SECOND = 5


def rotor(parts: Parts, radius: float, blades: int, tip: str) -> None:
    parts.lathe(ZERO, [(0, -0.04), (0.08, -0.03), (0.06, 0.04), (0, 0.08)], STEEL, 5)
    blade = parts.around(blades)
    blade.box((0, 0, radius * 0.42), (0.13, radius * 0.76, 0.02), DARK, bottom=(0.45, 1),
              turn=(90, 0, 0))
    blade.box((0, 0, radius * 0.9), (0.13, 0.024, radius * 0.2), tip)


def animate(flyer: Model, recoil: Pose, seconds: float,
            firing: Callable[[float], Pose] = lambda phase: Pose()) -> None:
    rotors = [name for name in flyer.rig.joints if name.startswith("rotor")]

    def spin(turns: int) -> Callable[[float], Pose]:
        return lambda phase: Pose(**{name: (0, 360 * turns * phase * (-1) ** index, 0)
                                     for index, name in enumerate(rotors)})

    flyer.animate(
        fly=Clip(2, lambda phase: Pose(body_at=(0, 0.06 * wave(phase), 0),
                                       body=(2 * wave(phase, -0.2), 0, 4 * wave(phase, 0.3)),
                                       gun=-2 * wave(phase, -0.2))).plus(spin(2 * TURNS_A_SECOND)),
        shoot=keys((0, Pose()), (0.05, recoil, "out"), (seconds, Pose()))
        .plus(spin(round(seconds * TURNS_A_SECOND))).plus(firing),
        fall=Clip(1, lambda phase: Pose(body=(12 * wave(phase), 0, 16 * wave(phase, 0.25)),
                                        gun=(24 + 10 * wave(phase * 3), 0, 0)))
        .plus(lambda phase: spin(1)(phase + 0.06 * wave(phase * 2))))


def sniper() -> Model:
    flyer = Model("sniper", 1200)
    body = flyer.joint("body", "root", ZERO)
    sides = flyer.both("body")
    body.hull([(0.13, 0.2, 0.38), (0.13, -0.1, 0.38), (0.3, 0.14, 0), (0.2, 0.32, 0),
               (0.16, -0.2, 0), (0.08, 0.22, -0.5), (0.08, 0.05, -0.5)], VIOLET, 0.03, True)
    body.lathe((0, 0.06, 0.3), [(0.17, 0), (0.21, 0.14), (0.2, 0.2), (0.15, 0.2), (0.06, 0.23),
                                (0, 0.23)], (DARK, CREAM, BLACK, MAGENTA_GLOW, BLACK), 8, FORWARD)
    body.box((0, 0.28, 0.36), (0.36, 0.06, 0.46), CREAM, 0.016, top=(0.7, 0.9), turn=(10, 0, 0))
    body.rod((0, 0.14, -0.45), (0, 0.2, -0.95), 0.06, DARK, 0.6)
    body.ball((0, 0.2, -0.97), 0.06, MAGENTA_GLOW, 5, 3)
    body.lathe((0, 0.28, -0.02), [(0.15, 0), (0.1, 0.08), (0.04, 0.1), (0.04, 0.24)],
               (IRON, MAGENTA_GLOW, DARK), 6)
    sides.plate((0.02, 0.2, -0.8), [(-0.14, 0), (0.12, 0), (0.26, 0.4), (0.14, 0.4)], 0.03, CREAM,
                (35, 90, 0))
    wing = sides.moved((0.24, 0.1, 0), (0, 0, 40))
    wing.hull([(x, y, z) for x in (-0.035, 0.035) for y, z in ((0, 0.18), (0, -0.25))]
              + [(0, -0.74, -0.42), (0, -0.66, -0.22)], CREAM, 0.012)
    wing.rod((0, -0.08, 0.15), (0, -0.68, -0.22), 0.028, MAGENTA_GLOW, 0.6, 4)
    rotor(flyer.joint("rotor0", "body", (0, 0.52, -0.02)), 0.9, 3, MAGENTA_GLOW)
    gun = flyer.joint("gun", "body", (0, -0.28, 0))
    gun.box((0, 0, 0.08), (0.17, 0.19, 0.62), DARK, 0.025)
    gun.rod((0, 0, 0.3), (0, 0, 1.05), 0.04, STEEL, caps=False)
    for along in (0.46, 0.58, 0.7):
        gun.rod((0, 0, along), (0, 0, along + 0.04), 0.07, MAGENTA_GLOW)
    gun.box((0, 0, 1.08), (0.15, 0.1, 0.16), VIOLET, 0.02)
    flyer.joint("muzzle", "gun", (0, 0, 1.17))
    animate(flyer, Pose(gun_at=(0, 0, -0.25), body=-12, body_at=(0, 0, -0.18)), 0.6)
    return flyer


def chaingun() -> Model:
    flyer = Model("chaingun", 1400)
    body = flyer.joint("body", "root", ZERO)
    sides = flyer.both("body")
    body.hull([(0.2, 0.14, 0.44), (0.16, -0.12, 0.42), (0.31, 0.1, 0), (0.2, 0.3, 0.05),
               (0.22, -0.18, 0), (0.14, 0.2, -0.5), (0.12, -0.04, -0.5)], RED, 0.035, True)
    body.box((0, 0.02, 0.42), (0.36, 0.17, 0.09), BLACK, bottom=(0.8, 1))
    body.box((0, 0.2, 0.28), (0.42, 0.07, 0.46), CREAM, 0.02, top=(0.7, 0.9), turn=(20, 0, 0))
    body.plate((0, 0.22, -0.3), [(-0.2, 0), (0.18, -0.04), (0.34, 0.34), (0.2, 0.34)], 0.05, CREAM,
               (0, 90, 0))
    body.decal((0, 0.08, -0.505), rectangle(0.16, 0.12), AMBER_GLOW, (0, 180, 0))
    sides.decal((0, 0.01, 0.47), [(0.02, -0.045), (0.13, -0.04), (0.16, 0.06), (0.02, 0.01)],
                AMBER_GLOW)
    sides.rod((0.2, -0.22, -0.05), (0.33, -0.22, -0.05), 0.16, YELLOW, 0.85, 8)
    for index, side in enumerate((1, -1)):
        at = (side * 0.6, 0.14, -0.02)
        body.lathe(at, [(0.29, -0.1), (0.33, -0.1), (0.37, -0.03), (0.37, 0.06), (0.33, 0.11),
                        (0.29, 0.09), (0.29, -0.1)], (AMBER_GLOW, WINE, RED, CREAM, CREAM, IRON),
                   10)
        body.box((side * 0.55, 0.07, -0.02), (0.7, 0.04, 0.07), IRON)
        rotor(flyer.joint(f"rotor{index}", "body", at), 0.27, 4, STEEL)
    gun = flyer.joint("gun", "body", (0, -0.3, 0.05))
    gun.box(ZERO, (0.32, 0.28, 0.44), DARK, 0.04)
    barrels = flyer.joint("barrels", "gun", (0, 0, 0.2))
    barrels.around(5, "Z").rod((0, 0.085, 0), (0, 0.085, 0.6), 0.032, STEEL, sides=4)
    barrels.rod((0, 0, 0.1), (0, 0, 0.16), 0.135, AMBER_GLOW, sides=8)
    barrels.rod((0, 0, 0.45), (0, 0, 0.53), 0.135, DARK, sides=8)
    flyer.joint("muzzle", "gun", (0, 0, 0.82))
    animate(flyer, Pose(gun_at=(0, 0, -0.06), body=-3), 0.2,
            lambda phase: Pose(barrels=(0, 0, 360 * phase)))
    return flyer


def rocket() -> Model:
    flyer = Model("rocket", 1600)
    body = flyer.joint("body", "root", ZERO)
    sides = flyer.both("body")
    body.box((0, 0.05, 0), (0.62, 0.66, 0.8), OLIVE, 0.08, top=(0.85, 0.8), bottom=(0.7, 0.75))
    body.box((0, 0.12, 0.31), (0.42, 0.2, 0.12), BLACK, 0.02)
    body.box((0, 0.27, 0.28), (0.5, 0.08, 0.26), YELLOW, 0.02, turn=(12, 0, 0))
    for x, radius in ((-0.12, 0.042), (0, 0.066), (0.12, 0.042)):
        body.decal((x, 0.11, 0.375), circle(radius, 6), RED_GLOW)
        body.box((x, -0.12, 0.31), (0.07, 0.18, 0.06), STEEL, bottom=(0.6, 0.6))
    body.lathe((0, -0.42, 0), [(0, 0.03), (0.13, 0), (0.17, 0), (0.12, 0.16)],
               (RED_GLOW, STEEL, DARK), 6)
    body.decal((0, 0.1, -0.32), rectangle(0.26, 0.08), RED_GLOW, (0, 180, 0))
    for index, (x, z) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        body.rod((x * 0.18, 0.28, z * 0.2), (x * 0.58, 0.46, z * 0.52), 0.06, IRON, 0.7, 4, False)
        body.lathe((x * 0.58, 0.36, z * 0.52), [(0, 0), (0.08, 0.04), (0.1, 0.17), (0, 0.19)],
                   (RED_GLOW, YELLOW, DARK), 6)
        rotor(flyer.joint(f"rotor{index}", "body", (x * 0.58, 0.58, z * 0.52)), 0.34, 2, YELLOW)
    sides.rod((0.2, -0.1, 0), (0.4, -0.1, 0), 0.11, DARK, caps=False)
    flyer.joint("gun", "body", (0, -0.12, 0))
    pod = flyer.both("gun").moved((0.56, 0, 0.05))
    pod.box(ZERO, (0.42, 0.42, 0.72), OLIVE, 0.045)
    pod.box((0, 0, 0.28), (0.46, 0.46, 0.16), YELLOW, 0.035)
    pod.box((0, 0, -0.14), (0.44, 0.44, 0.26), DARK, 0.04)
    for along in (-0.2, -0.08):
        pod.around(4, "Z").decal((0, 0.225, along), rectangle(0.26, 0.05, 0.05), YELLOW,
                                 (-90, 0, 0))
    pod.decal((0, 0, 0.365), rectangle(0.37, 0.37), BLACK)
    pod.around(4, "Z").lathe((0.092, 0.092, 0.36), [(0.08, 0), (0.075, 0.08), (0, 0.22)],
                             (CREAM, RED), 6, FORWARD)
    pod.around(4, "Z").decal((0.08, 0.08, -0.365), circle(0.055, 4), RED_GLOW, (0, 180, 0))
    flyer.joint("muzzle", "gun", (0, 0, 0.65))
    animate(flyer, Pose(gun_at=(0, 0, -0.2), gun=-8, body=-9, body_at=(0, 0, -0.14)), 0.6)
    return flyer


save(sniper(), chaingun(), rocket())
