"""The hero's body, for every mode: a small orange maintenance robot, mostly seen from behind."""

from kit.model import Model, humanoid
from kit.paint import BLACK, CREAM, CYAN_GLOW, DARK, IRON, ORANGE, STEEL, YELLOW
from kit.parts import BACKWARD, LEFTWARD, circle, rectangle
from kit.pose import Pose

STANCE = Pose(hips_at=(0, -0.05, 0), spine=3, upper_arm=(6, 0, 14), forearm=-32, forearm_R=-62,
              foot_L_to=(0.05, 0, 0.07), foot_R_to=(-0.05, 0, -0.07), foot=(0, 12, 0))
AIM = Pose(spine=(4, 14, 0), head=(-3, -13, 0), hand_R_to=(-0.07, 0.47, 0.5), hand_R=-90,
           upper_arm_L=(-12, 0, 20), forearm_L=(-85, -15, 0))
WRENCH = [(-0.02, 0), (0.02, 0), (0.02, 0.19), (0.062, 0.23), (0.05, 0.31), (0.024, 0.32),
          (0.024, 0.25), (-0.024, 0.25), (-0.024, 0.32), (-0.05, 0.31), (-0.062, 0.23),
          (-0.02, 0.19)]


def add_head(robot: Model) -> None:
    head = robot.on("head").moved(scale=(1.08, 1.04, 1.08))
    head.box((0, 0.17, 0.01), (0.46, 0.31, 0.38), CREAM, 0.055, top=(0.88, 0.86))
    head.box((0, 0.15, 0.175), (0.36, 0.18, 0.07), BLACK, 0.018, bottom=(0.9, 1))
    head.box((0, 0.275, 0.18), (0.39, 0.05, 0.16), ORANGE, 0.014, top=(0.85, 0.8), turn=(8, 0, 0))
    head.box((0, 0.27, -0.02), (0.14, 0.17, 0.37), ORANGE, 0.022, top=(0.8, 0.85))
    head.decal((0, 0.13, -0.178), rectangle(0.22, 0.06), DARK, (-4, 180, 0))
    head.decal((0, 0.13, -0.184), rectangle(0.17, 0.022), CYAN_GLOW, (-4, 180, 0))
    face = robot.both("head").moved(scale=(1.08, 1.04, 1.08))
    face.decal((0.083, 0.15, 0.215), [(-0.04, -0.04), (0.035, -0.04), (0.052, -0.015),
                                      (0.052, 0.048), (-0.04, 0.022)], CYAN_GLOW)
    face.lathe((0.2, 0.16, 0), [(0.1, 0), (0.085, 0.06), (0.05, 0.06), (0, 0.06)],
               (ORANGE, ORANGE, DARK), 8, LEFTWARD)
    antenna = robot.joint("antenna", "spine", (0.17, 0.44, -0.27))
    antenna.rod((0, 0, 0), (0.03, 0.42, -0.04), 0.016, DARK, 0.5, 4, caps=False)
    antenna.ball((0.03, 0.44, -0.04), 0.034, CYAN_GLOW, 5, 3)


def add_torso(robot: Model) -> None:
    chest = robot.on("spine")
    chest.lathe((0, -0.06, 0), [(0.12, 0), (0.14, 0.06), (0.11, 0.14)], DARK)
    chest.box((0, 0.24, 0), (0.52, 0.37, 0.36), ORANGE, 0.045, bottom=(0.66, 0.75))
    chest.box((0, 0.25, 0.16), (0.28, 0.22, 0.07), CREAM, 0.018, bottom=(0.7, 1), turn=(7, 0, 0))
    chest.decal((0, 0.26, 0.201), circle(0.062, 6), CYAN_GLOW, (7, 0, 0))
    chest.rod((0, 0.4, 0.02), (0, 0.48, 0.02), 0.11, DARK, caps=False)

    pack = chest.moved((0, 0.26, -0.25))
    pack.box((0, 0, 0), (0.36, 0.4, 0.2), STEEL, 0.035, bottom=(0.8, 0.9))
    pack.lathe((0, 0.05, -0.09), [(0.125, 0), (0.11, 0.05), (0.085, 0.05), (0.05, 0.035),
                                  (0.04, 0.06), (0, 0.06)],
               (DARK, STEEL, CYAN_GLOW, DARK, ORANGE), 8, BACKWARD)
    pack.box((0, -0.13, -0.085), (0.23, 0.075, 0.04), YELLOW)
    for x in (-0.07, 0, 0.07):
        pack.decal((x, -0.13, -0.109), rectangle(0.034, 0.072, 0.04), BLACK, (0, 180, 0))
    robot.both("spine").lathe(
        (0.235, 0.04, -0.29),
        [(0, -0.07), (0.055, -0.01), (0.08, -0.01), (0.05, 0.07), (0.085, 0.1), (0.085, 0.24),
         (0.085, 0.265), (0.08, 0.33), (0, 0.37)],
        (CYAN_GLOW, CYAN_GLOW, DARK, IRON, ORANGE, CYAN_GLOW, ORANGE, CREAM), 6, (12, 0, 8))
    robot.on("hips").plate((0.25, 0.1, -0.12), WRENCH, 0.025, STEEL, (25, 50, 180))
    robot.on("hips").box((0, -0.01, 0), (0.33, 0.17, 0.26), CREAM, 0.028, bottom=(0.5, 0.7))


def add_limbs(robot: Model) -> None:
    robot.on("upper_arm.L").box((0.05, 0.04, 0), (0.25, 0.22, 0.29), STEEL, 0.04, top=(0.7, 0.75),
                                turn=(0, 0, -14))
    robot.on("upper_arm.L").lathe((0.075, 0.14, 0),
                                  [(0.055, 0), (0.05, 0.025), (0.04, 0.075), (0, 0.09)],
                                  (DARK, YELLOW, YELLOW), 6, (0, 0, -14))
    robot.on("upper_arm.R").box((-0.03, 0.02, 0), (0.2, 0.18, 0.23), ORANGE, 0.035, top=(0.7, 0.75),
                                turn=(0, 0, 14))
    robot.both("upper_arm").rod((0, 0, 0), (0, -0.24, 0), 0.055, DARK, caps=False)
    forearm = robot.both("forearm")
    forearm.rod((-0.065, 0, 0), (0.065, 0, 0), 0.058, IRON)
    forearm.box((0, -0.135, 0), (0.17, 0.22, 0.17), ORANGE, 0.025, top=(0.72, 0.72))
    forearm.decal((0.08, -0.15, 0), rectangle(0.03, 0.1), CYAN_GLOW, (-6, 90, 0))
    robot.both("hand").box((0, -0.055, 0), (0.125, 0.14, 0.14), IRON, 0.025)

    robot.both("thigh").box((0, -0.14, 0), (0.14, 0.31, 0.16), DARK, bottom=(0.7, 0.7))
    robot.both("thigh").box((0.02, -0.1, 0.01), (0.17, 0.18, 0.2), STEEL, 0.02,
                            bottom=(0.85, 0.85))
    shin = robot.both("shin")
    shin.rod((-0.075, 0, 0), (0.075, 0, 0), 0.062, IRON)
    shin.box((0, -0.165, 0), (0.21, 0.27, 0.23), ORANGE, 0.028, top=(0.7, 0.7))
    shin.box((0, -0.02, 0.085), (0.12, 0.16, 0.07), STEEL, top=(0.7, 0.5), turn=(-5, 0, 0))
    shin.decal((0, -0.18, -0.105), rectangle(0.04, 0.13), CYAN_GLOW, (-7, 180, 0))
    foot = robot.both("foot")
    foot.box((0, -0.045, 0.05), (0.22, 0.12, 0.36), CREAM, 0.024, top=(0.8, 0.6), lean=-0.05)
    foot.box((0, -0.112, 0.05), (0.22, 0.036, 0.36), DARK)


def build(name: str) -> Model:
    """The body, with no clips."""
    robot = humanoid(name, shoulder=(0.31, 0.33, 0), neck=(0, 0.43, 0.02))
    add_head(robot)
    add_torso(robot)
    add_limbs(robot)
    return robot
