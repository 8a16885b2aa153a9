"""The three guards: pale armour and hot eyes, so that they stand out of magenta and cyan."""

from kit import clips
from kit.export import save
from kit.model import Model, humanoid
from kit.paint import AMBER_GLOW, BLACK, CREAM, DARK, IRON, RED, RED_GLOW, STEEL, YELLOW
from kit.parts import FORWARD, circle, rectangle
from kit.pose import Clip, Pose, keys, wave

STANCE = Pose(hips_at=(0, -0.05, 0), spine=4, upper_arm=(4, 0, 12), forearm=-25, forearm_R=-55,
              foot_L_to=(0.05, 0, 0.1), foot_R_to=(-0.05, 0, -0.1), foot=(0, 12, 0))
AIR = Pose(foot_ik=0, foot=25, forearm=-45)
TUCK = AIR + Pose(thigh_L=-85, shin_L=115, thigh_R=-55, shin_R=120, upper_arm=(-25, 0, 45),
                  spine=22, head=-16)
DROP = AIR + Pose(thigh_L=(-40, 0, 10), shin_L=55, thigh_R=(-12, 0, -10), shin_R=40,
                  upper_arm=(0, 0, 65), spine=10, head=-4)


def add_limbs(robot: Model, colour: str, trim: str, bulk: float, leg: float) -> None:
    robot.on("hips").box((0, 0, 0), (0.34 * bulk, 0.2, 0.25 * bulk), DARK, 0.025,
                         bottom=(0.55, 0.7))
    robot.on("spine").rod((0, -0.08, 0), (0, 0.2, 0), 0.1 * bulk, BLACK, caps=False)
    arm = robot.both("upper_arm")
    arm.box((0.03, 0.02, 0), (0.2 * bulk, 0.17 * bulk, 0.24 * bulk), trim, 0.03, top=(0.7, 0.75),
            turn=(0, 0, -16))
    arm.rod((0, 0, 0), (0, -0.3, 0), 0.05 * bulk, DARK, caps=False)
    robot.both("forearm").box((0, -0.15, 0), (0.13 * bulk, 0.29, 0.14 * bulk), colour, 0.02,
                              top=(0.7, 0.7))
    robot.both("hand").box((0, -0.055, 0), (0.11, 0.13, 0.12), BLACK, 0.02)
    robot.both("thigh").box((0, -leg / 2, 0), (0.17 * bulk, leg, 0.19 * bulk), IRON, 0.02,
                            bottom=(0.65, 0.65))
    shin = robot.both("shin")
    shin.box((0, -leg / 2, 0), (0.17 * bulk, leg, 0.19 * bulk), colour, 0.022, bottom=(0.7, 0.7))
    shin.box((0, 0, 0.09 * bulk), (0.12 * bulk, 0.17, 0.07), trim, top=(0.7, 0.5))
    robot.both("foot").box((0, -0.065, 0.05), (0.18 * bulk, 0.13, 0.34), DARK, 0.02,
                           top=(0.75, 0.55), lean=-0.05)


def animate(robot: Model, speed: float, stance: Pose = STANCE) -> Model:
    aim = stance.but(spine=(4, 16, 0), head=(-2, -16, 0), upper_arm=(-35, 0, 22),
                     upper_arm_R=(-92, -16, 0), forearm=0, forearm_R=0, forearm_L=(-85, -30, 0))
    shock = stance.but(hips_at=(0, -0.12, -0.12), spine=(-20, -10, 0), head=(-12, 15, 0),
                       upper_arm=(-55, 0, 55), forearm=-85, forearm_R=-70)
    robot.animate(
        idle=clips.idle(robot, stance, 2.4, glance=25),
        run=clips.gait(robot, stance, speed, 0.6, swing=25),
        startle=keys((0, stance), (0.12, shock, "out"),
                     (0.55, shock + Pose(spine=6, head=(5, -25, 0))), (0.9, stance)),
        aim=Clip(1, lambda phase: aim + Pose(spine=wave(phase))),
        shoot=keys((0, aim), (0.04, aim + Pose(spine=-7, upper_arm_R=-6, forearm_R=-22), "out"),
                   (0.25, aim)),
        jump=keys((0, clips.crouch(robot, stance, 0.5)), (0.18, TUCK, "out")),
        fall=Clip(0.6, lambda phase: DROP + Pose(thigh_L=8 * wave(phase),
                                                 thigh_R=-8 * wave(phase))),
        hit=clips.hit(robot, stance, 0.6))
    return robot


def thug() -> Model:
    """Tall and thin, in a brimmed hat and a long coat."""
    robot = humanoid("breach_thug", 1500, shin=0.42, thigh=0.42, shoulder=(0.3, 0.42, 0),
                     neck=(0, 0.52, 0.02), upper_arm=0.3, forearm=0.3)
    head = robot.on("head")
    head.box((0, 0.12, 0), (0.26, 0.27, 0.27), CREAM, 0.03, bottom=(0.65, 0.8))
    head.box((0, 0.15, 0.12), (0.24, 0.1, 0.05), BLACK)
    head.lathe((0, 0.23, 0), [(0, 0), (0.29, 0), (0.16, 0.04), (0.155, 0.08), (0.13, 0.19),
                              (0, 0.17)], (DARK, RED, BLACK, RED, RED), 8, (7, 0, 5))
    robot.both("head").decal((0, 0.15, 0.15), [(0.015, -0.03), (0.1, -0.02), (0.115, 0.04),
                                               (0.015, 0.005)], RED_GLOW)
    chest = robot.on("spine")
    chest.box((0, 0.29, 0), (0.52, 0.44, 0.3), CREAM, 0.04, bottom=(0.55, 0.75))
    chest.decal((0, 0.3, 0.15), [(0, -0.17), (0.05, -0.09), (0.025, 0.15), (-0.025, 0.15),
                                 (-0.05, -0.09)], RED_GLOW, (5, 0, 0))
    robot.both("spine").box((0.13, 0.38, 0.13), (0.12, 0.32, 0.06), RED, 0.012, bottom=(0.3, 1),
                            turn=(5, 0, -16))
    robot.both("thigh").box((0.06, -0.22, -0.04), (0.16, 0.55, 0.3), CREAM, 0.02, top=(0.7, 0.75),
                            turn=(6, 0, 7))
    add_limbs(robot, CREAM, RED, 1, 0.42)
    return animate(robot, 3.5)


def sprayer() -> Model:
    """Small and hunched, with one big eye and tall ears."""
    robot = humanoid("breach_sprayer", 1500, shin=0.35, thigh=0.35, shoulder=(0.28, 0.33, 0),
                     neck=(0, 0.4, 0.08), upper_arm=0.28, forearm=0.28)
    head = robot.on("head")
    head.box((0, 0.14, 0.02), (0.42, 0.28, 0.32), YELLOW, 0.06)
    head.lathe((0, 0.14, 0.17), [(0.13, 0), (0.12, 0.06), (0.085, 0.06), (0, 0.08)],
               (BLACK, DARK, RED_GLOW), 8, FORWARD)
    robot.both("head").rod((0.15, 0.24, 0), (0.27, 0.66, -0.08), 0.07, CREAM, 0, 4, caps=False)
    chest = robot.on("spine")
    chest.box((0, 0.23, 0), (0.44, 0.36, 0.3), YELLOW, 0.04, bottom=(0.6, 0.7))
    for x in (-0.1, 0, 0.1):
        chest.decal((x, 0.25, 0.142), rectangle(0.045, 0.16, 0.06), BLACK, (7, 0, 0))
    chest.rod((-0.2, 0.3, -0.24), (0.2, 0.3, -0.24), 0.17, IRON, sides=8)
    chest.decal((0, 0.3, -0.402), rectangle(0.3, 0.06), RED_GLOW, (0, 180, 0))
    add_limbs(robot, YELLOW, CREAM, 0.9, 0.35)
    return animate(robot, 5, STANCE.but(hips_at=(0, -0.1, 0), spine=16, head=-14))


def bruiser() -> Model:
    """A wall of plate with a furnace in its belly."""
    robot = humanoid("breach_bruiser", 1500, shin=0.38, thigh=0.38, stance=0.22,
                     shoulder=(0.53, 0.56, 0), neck=(0, 0.68, 0.12), upper_arm=0.34, forearm=0.34)
    head = robot.on("head")
    head.box((0, 0.1, 0), (0.3, 0.26, 0.3), CREAM, 0.04, top=(0.75, 0.8))
    head.box((0, 0.02, 0.09), (0.34, 0.13, 0.22), IRON, 0.02)
    head.decal((0, 0.135, 0.142), rectangle(0.2, 0.045), RED_GLOW, (-6, 0, 0))
    chest = robot.on("spine")
    chest.box((0, 0.38, 0), (0.92, 0.66, 0.56), RED, 0.07, bottom=(0.6, 0.75))
    chest.box((0, 0.52, 0.25), (0.7, 0.26, 0.12), CREAM, 0.03, bottom=(0.8, 1), turn=(6, 0, 0))
    chest.decal((0, 0.24, 0.245), circle(0.15, 6), AMBER_GLOW, (6, 0, 0))
    for x in (-0.07, 0, 0.07):
        chest.box((x, 0.24, 0.255), (0.028, 0.28, 0.03), BLACK, turn=(6, 0, 0))
    robot.both("spine").rod((0.25, 0.5, -0.28), (0.3, 1.05, -0.34), 0.08, STEEL)
    add_limbs(robot, RED, CREAM, 1.7, 0.38)
    return animate(robot, 2.8)


save(thug(), sprayer(), bruiser())
