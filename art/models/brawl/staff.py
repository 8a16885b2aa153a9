"""The head office's staff: a clerk, a guard, a closer and the chairman."""

from mathutils import Vector

from kit import clips
from kit.export import save
from kit.model import Model, humanoid
from kit.paint import (AMBER_GLOW, BLACK, CREAM, DARK, IRON, RED, RED_GLOW, STEEL, WINE, YELLOW,
                       Bare)
from kit.parts import FORWARD, circle, rectangle, star
from kit.pose import Clip, Pose, keys, rotation, wave
from models.brawl._fighting import (COCKED, CROSS, FLYING_KICK, HAMMERED, MOVES, OVERHEAD, SQUAT,
                                    STANCE, flying, reeling, shared_clips, strike, twisted)

SHIRT, NAVY, PLUM, BEIGE = "#e9eef5", "#27407a", "#7a35a8", "#cfc6ae"
GOLD = Bare("#f4bc3c")
EYE = [(0.02, -0.03), (0.11, -0.025), (0.13, 0.05), (0.02, 0.005)]
TIE = [(0, -0.17), (0.05, -0.11), (0.022, 0.1), (0.04, 0.15), (-0.04, 0.15), (-0.022, 0.1),
       (-0.05, -0.11)]
BOOT = twisted(-20, 10, hips_at=(0, -0.04, 0.18), foot_R_to=(0.08, 0.72, 0.78), foot_R=-70,
               foot_R_size=1.35, upper_arm_L=(10, 0, 55), upper_arm_R=(25, 0, -50))
KNEE = twisted(-10, -15, hips_at=(0, -0.04, -0.06), foot_R_to=(0, 0.5, 0.1), foot_R=25,
               foot_L_to=(0, 0, 0), upper_arm_L=(-10, 0, 100), upper_arm_R=(-10, 0, -100),
               forearm_L=-35, forearm_R=-35)
SWEPT = twisted(32, 30, hips_at=(0, -0.22, 0.15), upper_arm_R=(0, 45, -92), forearm_R=-15,
                hand_R_size=1.3, foot_L_to=(0.1, 0, 0.3))
RAM = twisted(42, 35, hips_at=(0, -0.14, 0.1), upper_arm_R=(-85, 10, -20), forearm_R=-95)


def add_limbs(robot: Model, sleeve: str, trousers: str, glove: str, girth: float,
              fist: float) -> None:
    joints = robot.rig.joints
    arm, leg = ((joints[top].at - joints[end].at).length
                for top, end in (("upper_arm.L", "forearm.L"), ("thigh.L", "shin.L")))
    robot.both("upper_arm").box((0.02, -0.03, 0), (girth * 1.25, 0.24, girth * 1.3), sleeve, 0.03,
                                top=(0.8, 0.85))
    robot.both("upper_arm").rod((0, 0, 0), (0, -arm - 0.03, 0), girth * 0.33, DARK, caps=False)
    robot.both("forearm").box((0, -arm / 2, 0), (fist * 0.9, arm * 0.85, fist * 0.9), sleeve, 0.022,
                              top=(0.7, 0.7))
    robot.both("hand").box((0, -fist * 0.35, 0), (fist, fist, fist * 1.05), glove, fist * 0.18)
    robot.on("hips").box((0, 0, 0), (girth * 1.1 + 0.17, 0.18, girth + 0.08), trousers,
                         bottom=(0.7, 0.8))
    robot.on("spine").rod((0, -0.06, 0), (0, 0.58, 0.02), 0.075, DARK, caps=False)
    robot.both("thigh").box((0, -leg / 2, 0), (girth, leg, girth * 1.1), trousers,
                            bottom=(0.75, 0.75))
    robot.both("shin").rod((-girth / 2, 0, 0), (girth / 2, 0, 0), girth * 0.36, IRON)
    robot.both("shin").box((0, -leg / 2 - 0.02, 0), (girth * 1.1, leg * 0.9, girth * 1.15),
                           trousers, 0.02, top=(0.7, 0.7))
    robot.both("foot").box((0, -0.06, 0.06), (girth + 0.05, 0.14, 0.36), BLACK, 0.025,
                           top=(0.8, 0.55), lean=-0.05)


def clerk() -> Model:
    """Thin, in shirt and tie, with a monitor for a head."""
    robot = humanoid("brawl_clerk", shin=0.33, thigh=0.33, stance=0.12, shoulder=(0.28, 0.36, 0),
                     neck=(0, 0.47, 0.02), upper_arm=0.28, forearm=0.28)
    add_limbs(robot, SHIRT, IRON, RED, 0.15, 0.17)
    head = robot.on("head")
    head.box((0, 0.19, 0.07), (0.48, 0.38, 0.22), BEIGE, 0.035)
    head.box((0, 0.19, -0.12), (0.4, 0.2, 0.31), STEEL, 0.02, top=(0.6, 0.6), turn=(-90, 0, 0))
    head.decal((0, 0.2, 0.185), rectangle(0.38, 0.27), BLACK)
    head.decal((0, 0.12, 0.19), rectangle(0.16, 0.022), RED_GLOW)
    robot.both("head").decal((0.015, 0.22, 0.19), EYE, RED_GLOW)
    robot.both("head").rod((0.03, 0.37, 0), (0.17, 0.6, -0.03), 0.014, DARK, sides=4)
    chest = robot.on("spine")
    chest.box((0, 0.25, 0), (0.46, 0.42, 0.28), SHIRT, 0.035, bottom=(0.62, 0.8))
    chest.plate((0, 0.27, 0.15), TIE, 0.025, RED, (3, 0, 0))
    robot.both("spine").box((0.12, 0.26, 0), (0.045, 0.42, 0.295), WINE, bottom=(1, 0.82),
                            turn=(0, 0, -5))
    return robot


def guard() -> Model:
    """A wall of navy blue, with a peaked cap and forearms like bollards."""
    robot = humanoid("brawl_guard", stance=0.18, shoulder=(0.47, 0.42, 0), neck=(0, 0.52, 0.09),
                     upper_arm=0.29, forearm=0.31)
    add_limbs(robot, NAVY, DARK, STEEL, 0.24, 0.29)
    head = robot.on("head")
    head.box((0, 0.09, 0), (0.3, 0.22, 0.28), STEEL, 0.03, top=(0.85, 0.9))
    head.box((0, 0.12, 0.13), (0.26, 0.05, 0.04), RED_GLOW)
    head.lathe((0, 0.18, 0), [(0.17, 0), (0.17, 0.05), (0.24, 0.12), (0, 0.15)],
               (YELLOW, NAVY, NAVY), 8, (-6, 0, 0))
    head.box((0, 0.18, 0.19), (0.26, 0.025, 0.16), BLACK, turn=(12, 0, 0))
    chest = robot.on("spine")
    chest.box((0, 0.28, 0), (0.8, 0.54, 0.5), NAVY, 0.07, bottom=(0.6, 0.72))
    chest.box((0, 0.2, 0), (0.66, 0.08, 0.46), YELLOW, bottom=(0.95, 0.96))
    chest.plate((0.18, 0.38, 0.235), star(0.085, 0.04, 5), 0.03, GOLD, (7, 0, 0))
    chest.decal((0, 0.38, -0.243), rectangle(0.42, 0.1), CREAM, (7, 180, 0))
    robot.both("upper_arm").box((0.05, 0.11, 0), (0.34, 0.09, 0.36), YELLOW, 0.025,
                                turn=(0, 0, -16))
    robot.on("upper_arm.L").ball((0.07, 0.19, 0), 0.07, RED_GLOW, 6, 3)
    return robot


def closer() -> Model:
    """All legs and lapels, with a quiff like a blade."""
    robot = humanoid("brawl_closer", shin=0.39, thigh=0.38, stance=0.1, shoulder=(0.27, 0.34, 0),
                     neck=(0, 0.44, 0.02), upper_arm=0.26, forearm=0.26)
    add_limbs(robot, PLUM, PLUM, CREAM, 0.125, 0.13)
    head = robot.on("head")
    head.box((0, 0.13, 0.02), (0.27, 0.28, 0.26), STEEL, 0.03, bottom=(0.5, 0.7))
    head.hull([(0.13, 0.25, 0.13), (0.13, 0.2, -0.15), (0.05, 0.42, 0.3), (0.07, 0.38, -0.05),
               (0.02, 0.33, -0.36)], GOLD, 0.012, symmetric=True)
    head.box((0, 0.17, 0.13), (0.29, 0.085, 0.06), BLACK)
    robot.both("head").decal((0, 0.165, 0.165), [(x, y * 0.7) for x, y in EYE], AMBER_GLOW)
    chest = robot.on("spine")
    chest.box((0, 0.22, 0), (0.48, 0.42, 0.25), PLUM, 0.03, bottom=(0.4, 0.7))
    chest.plate((0, 0.27, 0.118), [(0, -0.2), (0.11, 0.14), (-0.11, 0.14)], 0.02, SHIRT, (5, 0, 0))
    chest.moved((0, 0.29, 0.135), (5, 0, 0), (0.7, 0.8, 1)).plate((0, 0, 0), TIE, 0.02, GOLD)
    robot.both("upper_arm").rod((-0.04, 0.05, 0), (0.25, 0.2, 0), 0.1, PLUM, 0, 4)
    robot.both("hips").box((0.08, -0.17, -0.15), (0.14, 0.42, 0.03), PLUM, bottom=(0.2, 1),
                           turn=(20, 0, 8))
    robot.both("foot").rod((0, -0.08, 0.15), (0, -0.09, 0.4), 0.065, GOLD, 0, 4)
    return robot


def chairman() -> Model:
    """A steel safe in tails. The game shows it half as large again."""
    robot = humanoid("brawl_chairman", 2600, stance=0.19, shoulder=(0.5, 0.46, 0),
                     neck=(0, 0.58, 0.1), upper_arm=0.3, forearm=0.31)
    add_limbs(robot, STEEL, DARK, GOLD, 0.25, 0.3)
    head = robot.on("head")
    head.box((0, 0.1, 0), (0.34, 0.26, 0.3), STEEL, 0.035, top=(0.8, 0.9))
    head.lathe((0, 0.21, 0), [(0, 0), (0.27, 0), (0.27, 0.025), (0.15, 0.03), (0.155, 0.1),
                              (0.18, 0.36), (0, 0.36)], (BLACK, DARK, DARK, RED, DARK, DARK), 10,
               (-6, 0, 6))
    head.decal((-0.07, 0.13, 0.152), circle(0.062, 8), GOLD)
    head.decal((-0.07, 0.13, 0.157), circle(0.042, 8), RED_GLOW)
    head.decal((0, 0.125, 0.152), [(x, y * 0.7) for x, y in EYE], RED_GLOW)
    robot.both("head").rod((0, 0.05, 0.16), (0.24, 0.08, 0.15), 0.042, CREAM, 0, 4)
    chest = robot.on("spine")
    chest.box((0, 0.29, 0), (0.86, 0.62, 0.56), STEEL, 0.08, bottom=(0.8, 0.95))
    chest.box((0, 0.27, 0.25), (0.42, 0.52, 0.1), RED, 0.02, bottom=(1.15, 1))
    chest.lathe((0, 0.22, 0.3), [(0.16, 0), (0.14, 0.04), (0.09, 0.04), (0.06, 0.05), (0, 0.05)],
                (GOLD, GOLD, RED_GLOW, DARK), 10, FORWARD)
    chest.box((0, 0.1, -0.33), (0.8, 0.95, 0.05), NAVY, bottom=(1.2, 1), turn=(9, 0, 0))
    both = robot.both("spine")
    both.plate((0, 0.49, 0.31), [(0, 0), (0.13, -0.06), (0.13, 0.06)], 0.03, CREAM)
    both.rod((0.24, 0.5, -0.22), (0.3, 0.92, -0.3), 0.07, GOLD, 1.3)
    robot.both("upper_arm").box((0.05, 0.12, 0), (0.38, 0.1, 0.4), GOLD, 0.03, turn=(0, 0, -14))
    return robot


def charge(robot: Model) -> Clip:
    start, end, seconds = (MOVES["charge"][key] for key in ("start", "end", "seconds"))
    body = strike("charge", SQUAT + Pose(spine=(12, -25, 0)), RAM)

    def stamp(phase: float) -> Pose:
        if not start < phase * seconds < end:
            return Pose()
        steps = [clips.step((phase * seconds - start) / (end - start) * 3 + half, 0.6, 0.4)
                 for half in (0.2, 0.7)]
        return Pose(foot_L_to=(0, steps[0][1] * clips.leg_length(robot) / 2, steps[0][0]),
                    foot_R_to=(0, steps[1][1] * clips.leg_length(robot) / 2, steps[1][0]))

    return body.plus(stamp)


def crushed(corner: Vector) -> Vector:
    """A head that has been stove in on one side, and wrenched round."""
    height = max(corner.y, 0)
    squashed = Vector((corner.x * (1 + 0.5 * height), corner.y - height * (0.3 + 0.9 * corner.x),
                       corner.z))
    return rotation((0, 60 * height, -45 * height)) @ squashed


def animate(robot: Model, *moves: str) -> Model:
    strikes = {
        "swing": strike("swing", COCKED, CROSS, CROSS + Pose(spine=(14, 20, 0))),
        "boot": strike("boot", KNEE, BOOT),
        "leap": strike("leap", SQUAT + Pose(upper_arm=(30, 0, 50)), FLYING_KICK),
        "smash": strike("smash", OVERHEAD, HAMMERED + Pose(spine=-14), HAMMERED),
        "sweep": strike("sweep", COCKED, SWEPT + Pose(spine=(0, -30, 0)),
                        SWEPT + Pose(spine=(0, 45, 0))),
        "quake": strike("quake", OVERHEAD + Pose(spine=-8), HAMMERED + Pose(spine=14)),
        "charge": charge(robot)}
    dropping = flying(root_at=(0, 6, 0), upper_arm_L=(0, 0, 140), upper_arm_R=(0, 0, -140),
                      thigh_L=-40, shin_L=70)
    robot.morph("crushed", "head", crushed)
    hop = flying(hips_at=(0, 0.18, 0), spine=(-18, 0, 0), thigh=-45, shin=70)
    robot.animate(
        **shared_clips(robot), **{move: strikes[move] for move in moves},
        **{name: clips.gait(robot, STANCE, 1.5, 0.6, heading, lift=0.16, swing=6, lean=2).plus(
            lambda phase: Pose(forearm=4 * wave(phase * 2)))
           for name, heading in (("walk", 0), ("walk_left", 90), ("walk_back", 180),
                                 ("walk_right", -90))},
        dodge=keys((0, STANCE), (0.12, hop, "out"), (0.3, SQUAT, "in"), (0.42, STANCE)),
        enter=keys((0, dropping), (0.38, dropping.but(root_at=0), "in"), (0.46, HAMMERED, "out"),
                   (0.62, HAMMERED), (0.9, STANCE)),
        die=keys((0, reeling(1)), (0.1, reeling(1) + Pose(spine=-14, upper_arm=(0, 0, 40)), "out")))
    return robot


ROAR = twisted(-20, 0, hips_at=(0, -0.12, 0), upper_arm_L=(-10, 0, 105), forearm_L=(0, 0, 55),
               upper_arm_R=(-10, 0, -105), forearm_R=(0, 0, -55), hand_size=1.2)

boss = animate(chairman(), "sweep", "quake", "charge")
boss.animate(cheer=keys((0, STANCE), (0.2, SQUAT), (0.42, ROAR, "back"),
                        (1.1, ROAR + Pose(spine=-6)), (1.4, STANCE)))
save(animate(clerk(), "swing", "boot"), animate(guard(), "swing", "smash"),
     animate(closer(), "leap", "boot"), boss)
