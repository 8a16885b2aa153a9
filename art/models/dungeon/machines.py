"""The night shift. They are seen from above on dark floors, so their tops are pale or glow.

Every clip called `attack` or `cast` makes contact at 0.6 s; the rules stretch it to the wind-up.
"""

from kit import clips
from kit.export import save
from kit.model import Model, humanoid
from kit.paint import (AMBER_GLOW, BLACK, BRASS, CREAM, DARK, IRON, RED, RED_GLOW, STEEL, VIOLET,
                       YELLOW)
from kit.parts import FORWARD, LEFTWARD, circle, rectangle
from kit.pose import Clip, Pose, keys, wave
from models.dungeon._portrait import portrait

ASH = "#c4c0bc"


def blow(rest: Pose, raised: Pose, struck: Pose) -> Clip:
    return keys((0, rest), (0.35, raised, "out"), (0.5, raised), (0.6, struck, "in"),
                (0.8, struck), (1.1, rest))


def add_legs(robot: Model, length: float, width: float, colour: str) -> None:
    robot.both("thigh").rod((0, 0.03, 0), (0, -length, 0), width * 0.4, DARK, sides=4, caps=False)
    robot.both("shin").box((0, -length / 2, 0), (width, length * 1.1, width), colour,
                           top=(0.7, 0.7))
    robot.both("foot").box((0, -0.06, width * 0.3), (width * 1.2, 0.14, width * 1.8), IRON,
                           top=(0.7, 0.6))


def mite() -> Model:
    bug = Model("dungeon_mite", 400)
    shell = bug.joint("shell", "root", (0, 0.3, 0))
    shell.hull([(0.3, 0, 0.2), (0.32, 0, -0.2), (0.1, 0, -0.45), (0.16, 0.22, 0.15),
                (0.14, 0.25, -0.2), (0.15, -0.12, 0), (0.14, 0, 0.38)], RED, 0.025, True)
    shell.box((0, 0.22, -0.05), (0.12, 0.1, 0.42), AMBER_GLOW, top=(0.5, 0.8))
    bug.both("shell").rod((0.14, 0, 0.3), (0.26, 0, 0.55), 0.07, CREAM, 0.8, 4)
    bug.both("shell").rod((0.26, 0, 0.53), (0.06, 0, 0.78), 0.06, CREAM, 0, 4)
    for index, z in enumerate((0.18, -0.02, -0.22)):
        leg = bug.pair(f"leg{index}", "shell", (0.26, 0, z))
        leg.rod((0, 0, 0), (0.24, 0.14, z * 0.6), 0.045, ASH, sides=3, caps=False)
        leg.rod((0.24, 0.16, z * 0.6), (0.4, -0.3, z), 0.055, ASH, 0, 3, caps=False)

    def scuttle(phase: float) -> Pose:
        return Pose(shell=(0, 0, 4 * wave(phase)), **{
            f"leg{index}_{side}": (0, -sign * 32 * wave(phase, offset),
                                   sign * 20 * max(0, wave(phase, offset + 0.25)))
            for index in range(3)
            for side, sign, offset in (("L", 1, index / 2), ("R", -1, index / 2 + 0.5))})

    bug.animate(idle=Clip(1, lambda phase: Pose(shell=(3 * wave(phase), 0, 0))),
                run=Clip(0.25, scuttle),
                attack=blow(Pose(), Pose(shell=-40, shell_at=(0, 0.12, -0.2)),
                            Pose(shell=12, shell_at=(0, 0, 0.45))))
    return bug


def stoker() -> Model:
    robot = humanoid("dungeon_stoker", 900, shin=0.36, thigh=0.36, shoulder=(0.38, 0.42, 0),
                     neck=(0, 0.5, 0.12), upper_arm=0.3, forearm=0.3)
    add_legs(robot, 0.36, 0.2, ASH)
    robot.on("spine").box((0, 0.26, 0), (0.62, 0.58, 0.44), RED, 0.06, bottom=(0.5, 0.6))
    robot.on("spine").decal((0, 0.28, 0.195), rectangle(0.24, 0.2), AMBER_GLOW, (9, 0, 0))
    robot.on("spine").lathe((0.16, 0.3, -0.26), [(0.1, 0), (0.1, 0.6), (0.14, 0.66), (0, 0.66)],
                            (DARK, STEEL, AMBER_GLOW), 6)
    robot.on("head").box((0, 0.1, 0), (0.28, 0.22, 0.3), BLACK)
    robot.on("head").decal((0, 0.09, 0.155), rectangle(0.22, 0.07), RED_GLOW)
    robot.on("head").lathe((0, 0.18, 0), [(0.29, 0), (0.19, 0.04), (0.15, 0.16), (0, 0.2)], CREAM)
    robot.both("upper_arm").box((0.03, 0.03, 0), (0.26, 0.22, 0.3), ASH, 0.04, top=(0.7, 0.7))
    robot.both("upper_arm").rod((0, 0, 0), (0, -0.32, 0), 0.06, DARK, sides=4, caps=False)
    robot.both("forearm").box((0, -0.17, 0), (0.18, 0.36, 0.18), RED, top=(0.7, 0.7))
    robot.on("hand.R").rod((0, 0.2, 0), (0, -0.55, 0), 0.04, STEEL, sides=4)
    robot.on("hand.R").box((0, -0.72, 0), (0.46, 0.46, 0.06), STEEL, bottom=(0.7, 1))
    robot.on("hand.R").box((0, -0.74, 0.05), (0.28, 0.28, 0.08), AMBER_GLOW)
    rest = Pose(hips_at=(0, -0.08, 0), spine=14, head=-12, upper_arm=(-8, 0, 14), forearm=-65)
    robot.animate(idle=clips.idle(robot, rest), run=clips.gait(robot, rest, 3.6, 0.62, swing=22),
                  attack=blow(rest, rest.but(spine=(-14, -30, 0), upper_arm_R=(-150, 0, -20)),
                              rest.but(spine=(34, 25, 0), upper_arm_R=-85, forearm_R=-5,
                                       hips_at=(0, -0.16, 0.16))))
    return robot


def spitter() -> Model:
    robot = humanoid("dungeon_spitter", 700, shin=0.28, thigh=0.28, stance=0.3)
    add_legs(robot, 0.28, 0.2, BRASS)
    pot = robot.on("spine")
    pot.lathe((0, -0.2, 0), [(0, 0), (0.35, 0), (0.58, 0.3), (0.56, 0.5), (0.4, 0.75), (0.5, 0.88),
                             (0.38, 0.88), (0, 0.82)],
              (DARK, DARK, VIOLET, VIOLET, CREAM, CREAM, AMBER_GLOW), 10)
    pot.rod((0, 0.25, 0.4), (0, 0.62, 0.85), 0.17, BRASS, 0.8)
    robot.both("spine").rod((0.26, 0.22, 0.42), (0.3, 0.22, 0.53), 0.09, RED_GLOW)
    rest = Pose(hips_at=(0, -0.1, 0))
    robot.animate(idle=clips.idle(robot, rest), run=clips.gait(robot, rest, 2.6, 0.5, lean=4),
                  attack=blow(rest, Pose(hips_at=(0, -0.25, 0), spine=-30,
                                         spine_size=(1.2, 0.85, 1.2)),
                              Pose(spine=22, spine_size=(0.9, 1.2, 0.9))))
    return robot


def welder() -> Model:
    drone = Model("dungeon_welder", 600)
    body = drone.joint("body", "root", (0, 1.2, 0))
    body.hull([(0.2, 0.16, 0.25), (0.26, 0.12, -0.3), (0.16, -0.2, 0.2), (0.1, -0.1, -0.45),
               (0.12, 0, 0.45)], YELLOW, 0.03, True)
    body.box((0, 0.1, 0.34), (0.26, 0.1, 0.12), RED_GLOW)
    body.rod((0, -0.15, 0.2), (0, -0.2, 0.85), 0.06, STEEL, 0.6)
    body.ball((0, -0.2, 0.88), 0.08, RED_GLOW, 5, 3)
    drone.both("body").lathe((0.55, 0.05, -0.08), [(0.26, 0), (0.34, 0.04), (0.32, 0.14),
                                                   (0.24, 0.14), (0.24, 0)],
                             (DARK, ASH, CREAM, RED_GLOW), 8)
    drone.pair("fan", "body", (0.55, 0.13, -0.08)).box((0, 0, 0), (0.46, 0.02, 0.1), STEEL)

    def hover(lean: float) -> Clip:
        return Clip(1.2, lambda phase: Pose(body=lean, body_at=(0, 0.08 * wave(phase), 0),
                                            fan=(0, 1440 * phase, 0)))

    drone.animate(idle=hover(0), run=hover(16),
                  attack=blow(Pose(), Pose(body=8, body_at=(0, 0, 0.15)),
                              Pose(body=-22, body_at=(0, 0.1, -0.35))))
    return drone


def giant(name: str, armour: str, trim: str) -> Model:
    """A body with hammers for hands."""
    robot = humanoid(name, 2000, shin=0.34, thigh=0.34, stance=0.32, shoulder=(0.78, 0.75, 0),
                     neck=(0, 0.95, 0.2), upper_arm=0.5, forearm=0.45)
    add_legs(robot, 0.34, 0.36, armour)
    chest = robot.on("spine")
    chest.box((0, 0.45, 0), (1.25, 1.05, 0.95), armour, 0.1, bottom=(0.6, 0.7))
    front = chest.moved((0, 0.45, 0.42), (8, 0, 0))
    front.box((0, 0, 0), (0.66, 0.56, 0.08), BLACK)
    for x in (-0.21, -0.07, 0.07, 0.21):
        front.decal((x, 0, 0.046), rectangle(0.09, 0.44), AMBER_GLOW)
    robot.both("spine").lathe((0.3, 0.7, -0.45), [(0.15, 0), (0.15, 0.65), (0.2, 0.72), (0, 0.72)],
                              (DARK, STEEL, AMBER_GLOW), 6, (-10, 0, -6))
    robot.both("spine").box((0.4, 0.5, 0), (0.12, 1.02, 1), DARK, bottom=(1, 0.7))
    for z in (-0.3, -0.19, -0.08):
        chest.decal((0, 0.98, z), rectangle(0.5, 0.06), AMBER_GLOW, (-90, 0, 0))
    robot.on("head").box((0, 0.12, 0), (0.46, 0.32, 0.42), DARK, 0.04)
    robot.both("head").decal((0.11, 0.14, 0.216),
                             [(-0.08, -0.04), (0.07, -0.03), (0.08, 0.05), (-0.08, 0)], RED_GLOW)
    robot.both("upper_arm").box((0.06, 0.1, 0), (0.55, 0.42, 0.66), trim, 0.07, top=(0.7, 0.7),
                                turn=(0, 0, -16))
    pauldron = robot.both("upper_arm").moved((0.06, 0.1, 0), (0, 0, -16))
    for z in (-0.14, 0, 0.14):
        pauldron.decal((0, 0.215, z), rectangle(0.28, 0.07, 0.06), BLACK, (-90, 0, 0))
    robot.both("upper_arm").rod((0, 0, 0), (0, -0.9, 0), 0.13, DARK, caps=False)
    robot.both("forearm").rod((0, 0, 0), (0, -0.4, 0), 0.17, armour)
    robot.both("hand").lathe((0, -0.1, -0.38), [(0, 0), (0.3, 0), (0.3, 0.16), (0.25, 0.2),
                                                (0.25, 0.56), (0.3, 0.6), (0.3, 0.76), (0, 0.76)],
                             (IRON, STEEL, AMBER_GLOW, trim, AMBER_GLOW, STEEL, IRON), 6, FORWARD)
    rest = Pose(hips_at=(0, -0.08, 0), spine=-8, head=-16, upper_arm=(0, 0, 16), forearm=-35)
    robot.animate(
        idle=clips.idle(robot, rest), run=clips.gait(robot, rest, 2, 0.8, swing=20, lean=2),
        attack=blow(rest, rest.but(spine=-20, upper_arm=(-165, 0, 10), forearm=-25),
                    rest.but(hips_at=(0, -0.28, 0.12), spine=44, head=-25, upper_arm=(-85, 0, -12),
                             forearm=-8)),
        cast=blow(rest, clips.crouch(robot, rest, 0.8).but(upper_arm=(-50, 0, -20)),
                  rest.but(spine=-22, head=-18, upper_arm=(0, 0, 125), forearm=-30)))
    return robot


def foreman() -> Model:
    robot = giant("dungeon_foreman", "#8f2f2a", STEEL)
    head = robot.on("head")
    head.lathe((0, 0.25, 0), [(0, 0), (0.35, 0), (0.28, 0.05), (0.24, 0.22), (0, 0.3)], YELLOW, 10)
    head.box((0, 0.47, -0.02), (0.1, 0.2, 0.48), CREAM, top=(1, 0.6))
    head.rod((0, 0.38, 0.2), (0, 0.38, 0.31), 0.07, AMBER_GLOW)
    robot.both("head").hull([(0, 0.08, 0.21), (0, 0, 0.21), (0, 0.05, 0.29), (0.2, 0.05, 0.25),
                             (0.33, -0.07, 0.23), (0.15, -0.04, 0.26)], STEEL)
    clock = robot.on("upper_arm.L").moved((0.3, 0.12, 0))
    clock.lathe((0, 0, 0), [(0.2, 0), (0.2, 0.06), (0, 0.06)], (DARK, CREAM), 10, LEFTWARD)
    clock.decal((0.066, 0.06, 0), rectangle(0.03, 0.15), BLACK, (0, 90, 0))
    clock.decal((0.066, 0, 0), circle(0.035, 6), BLACK, (0, 90, 0))
    robot.animate(rest=keys((0, Pose()), (1.2, clips.crouch(robot, Pose(), 1.5).but(
        upper_arm=(-30, 0, 10), forearm=-20), "back")))
    portrait(robot, "foreman", (0, 1.98, 0.2), 1.15, "#c2480e")
    return robot


save(mite(), stoker(), spitter(), welder(), giant("dungeon_hammer", "#6d7f9c", CREAM), foreman())
