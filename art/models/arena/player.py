"""The hero: a small orange maintenance robot, most often seen from behind."""

from kit import clips
from kit.export import save
from kit.model import humanoid
from kit.paint import BLACK, CREAM, CYAN_GLOW, DARK, IRON, ORANGE, STEEL, YELLOW
from kit.parts import BACKWARD, LEFTWARD, circle, rectangle
from kit.pose import Clip, Pose, keys, wave

robot = humanoid("player", shoulder=(0.31, 0.33, 0), neck=(0, 0.43, 0.02))

head = robot.on("head").moved(scale=(1.08, 1.04, 1.08))
head.box((0, 0.17, 0.01), (0.46, 0.31, 0.38), CREAM, 0.055, top=(0.88, 0.86))
head.box((0, 0.15, 0.175), (0.36, 0.18, 0.07), BLACK, 0.018, bottom=(0.9, 1))
head.box((0, 0.275, 0.18), (0.39, 0.05, 0.16), ORANGE, 0.014, top=(0.85, 0.8), turn=(8, 0, 0))
head.box((0, 0.27, -0.02), (0.14, 0.17, 0.37), ORANGE, 0.022, top=(0.8, 0.85))
head.decal((0, 0.13, -0.178), rectangle(0.22, 0.06), DARK, (-4, 180, 0))
head.decal((0, 0.13, -0.184), rectangle(0.17, 0.022), CYAN_GLOW, (-4, 180, 0))
face = robot.both("head").moved(scale=(1.08, 1.04, 1.08))
face.decal((0.083, 0.15, 0.215), [(-0.04, -0.04), (0.035, -0.04), (0.052, -0.015), (0.052, 0.048),
                                  (-0.04, 0.022)], CYAN_GLOW)
face.lathe((0.2, 0.16, 0), [(0.1, 0), (0.085, 0.06), (0.05, 0.06), (0, 0.06)],
           (ORANGE, ORANGE, DARK), 8, LEFTWARD)
antenna = robot.joint("antenna", "spine", (0.17, 0.44, -0.27))
antenna.rod((0, 0, 0), (0.03, 0.42, -0.04), 0.016, DARK, 0.5, 4, caps=False)
antenna.ball((0.03, 0.44, -0.04), 0.034, CYAN_GLOW, 5, 3)

chest = robot.on("spine")
chest.lathe((0, -0.06, 0), [(0.12, 0), (0.14, 0.06), (0.11, 0.14)], DARK)
chest.box((0, 0.24, 0), (0.52, 0.37, 0.36), ORANGE, 0.045, bottom=(0.66, 0.75))
chest.box((0, 0.25, 0.16), (0.28, 0.22, 0.07), CREAM, 0.018, bottom=(0.7, 1), turn=(7, 0, 0))
chest.decal((0, 0.26, 0.201), circle(0.062, 6), CYAN_GLOW, (7, 0, 0))
chest.rod((0, 0.4, 0.02), (0, 0.48, 0.02), 0.11, DARK, caps=False)

pack = chest.moved((0, 0.26, -0.25))
pack.box((0, 0, 0), (0.36, 0.4, 0.2), CREAM, 0.035, bottom=(0.8, 0.9))
pack.lathe((0, 0.05, -0.09), [(0.125, 0), (0.11, 0.05), (0.085, 0.05), (0.05, 0.035), (0.04, 0.06),
                              (0, 0.06)], (DARK, STEEL, CYAN_GLOW, DARK, ORANGE), 8, BACKWARD)
pack.box((0, -0.13, -0.085), (0.23, 0.075, 0.04), YELLOW)
for x in (-0.07, 0, 0.07):
    pack.decal((x, -0.13, -0.109), rectangle(0.034, 0.072, 0.04), BLACK, (0, 180, 0))
robot.both("spine").lathe(
    (0.235, 0.04, -0.29), [(0, -0.07), (0.055, -0.01), (0.08, -0.01), (0.05, 0.07), (0.085, 0.1),
                           (0.085, 0.24), (0.085, 0.265), (0.08, 0.33), (0, 0.37)],
    (CYAN_GLOW, CYAN_GLOW, DARK, IRON, ORANGE, CYAN_GLOW, ORANGE, CREAM), 6, (12, 0, 8))
WRENCH = [(-0.02, 0), (0.02, 0), (0.02, 0.19), (0.062, 0.23), (0.05, 0.31), (0.024, 0.32),
          (0.024, 0.25), (-0.024, 0.25), (-0.024, 0.32), (-0.05, 0.31), (-0.062, 0.23),
          (-0.02, 0.19)]
robot.on("hips").plate((0.25, 0.1, -0.12), WRENCH, 0.025, STEEL, (25, 50, 180))
robot.on("hips").box((0, -0.01, 0), (0.33, 0.17, 0.26), CREAM, 0.028, bottom=(0.5, 0.7))

robot.on("upper_arm.L").box((0.05, 0.04, 0), (0.25, 0.22, 0.29), CREAM, 0.04, top=(0.7, 0.75),
                            turn=(0, 0, -14))
robot.on("upper_arm.L").lathe((0.075, 0.14, 0), [(0.055, 0), (0.05, 0.025), (0.04, 0.075),
                                                 (0, 0.09)], (DARK, YELLOW, YELLOW), 6, (0, 0, -14))
robot.on("upper_arm.R").box((-0.03, 0.02, 0), (0.2, 0.18, 0.23), ORANGE, 0.035, top=(0.7, 0.75),
                            turn=(0, 0, 14))
robot.both("upper_arm").rod((0, 0, 0), (0, -0.24, 0), 0.055, DARK, caps=False)
forearm = robot.both("forearm")
forearm.rod((-0.065, 0, 0), (0.065, 0, 0), 0.058, IRON)
forearm.box((0, -0.135, 0), (0.17, 0.22, 0.17), ORANGE, 0.025, top=(0.72, 0.72))
forearm.decal((0.08, -0.15, 0), rectangle(0.03, 0.1), CYAN_GLOW, (-6, 90, 0))
robot.both("hand").box((0, -0.055, 0), (0.125, 0.14, 0.14), DARK, 0.025)

robot.both("thigh").box((0, -0.14, 0), (0.14, 0.31, 0.16), DARK, bottom=(0.7, 0.7))
robot.both("thigh").box((0.02, -0.1, 0.01), (0.17, 0.18, 0.2), CREAM, 0.02, bottom=(0.85, 0.85))
shin = robot.both("shin")
shin.rod((-0.075, 0, 0), (0.075, 0, 0), 0.062, IRON)
shin.box((0, -0.165, 0), (0.21, 0.27, 0.23), ORANGE, 0.028, top=(0.7, 0.7))
shin.box((0, -0.02, 0.085), (0.12, 0.16, 0.07), CREAM, top=(0.7, 0.5), turn=(-5, 0, 0))
shin.decal((0, -0.18, -0.105), rectangle(0.04, 0.13), CYAN_GLOW, (-7, 180, 0))
foot = robot.both("foot")
foot.box((0, -0.045, 0.05), (0.22, 0.12, 0.36), CREAM, 0.024, top=(0.8, 0.6), lean=-0.05)
foot.box((0, -0.112, 0.05), (0.22, 0.036, 0.36), DARK)

STANCE = Pose(hips_at=(0, -0.05, 0), spine=3, upper_arm=(6, 0, 14), forearm=-32, forearm_R=-62,
              foot_L_to=(0.05, 0, 0.07), foot_R_to=(-0.05, 0, -0.07), foot=(0, 12, 0))
AIM = Pose(spine=(4, 14, 0), head=(-3, -13, 0), hand_R_to=(-0.07, 0.47, 0.5), hand_R=-90,
           upper_arm_L=(-12, 0, 20), forearm_L=(-85, -15, 0))
AIR = Pose(foot_ik=0, foot=25, forearm=-45)
LEAP = AIR + Pose(thigh_L=-70, shin_L=100, thigh_R=18, shin_R=30, upper_arm_L=(35, 0, 30),
                  upper_arm_R=(-35, 0, -25), spine=(6, 10, 0), head=-10, antenna=-22)
DROP = AIR + Pose(thigh_L=(-35, 0, 10), shin_L=55, thigh_R=(-8, 0, -10), shin_R=40,
                  upper_arm=(0, 0, 58), spine=8, head=8, antenna=10)
DASH = AIR + Pose(hips_at=(0, -0.14, 0), spine=42, head=-32, thigh_L=-55, shin_L=105, thigh_R=50,
                  shin_R=30, upper_arm=(35, 0, 22), forearm=25, antenna=-45)
HOORAY = AIR + Pose(hips_at=(0, 0.28, 0), spine=(-10, 0, 6), head=-18, upper_arm_R=(0, 0, -155),
                    forearm=30, upper_arm_L=(-10, 0, 135), thigh=(-25, 0, 14), shin=75, antenna=-20)


def whip(phase: float) -> Pose:
    return Pose(antenna=(-12 + 12 * wave(phase * 2, -0.3), 0, 7 * wave(phase)))


robot.animate(
    idle=clips.idle(robot, STANCE, 3).plus(lambda phase: Pose(antenna=4 * wave(phase * 2, -0.3))),
    run=clips.gait(robot, STANCE, 7, 0.5, lean=15).plus(whip),
    run_back=clips.gait(robot, STANCE, 7, 0.45, 180, lift=0.3, swing=25, lean=6).plus(whip),
    strafe_left=clips.gait(robot, STANCE, 7, 0.5, 90, lift=0.35, swing=25).plus(whip),
    strafe_right=clips.gait(robot, STANCE, 7, 0.5, -90, lift=0.35, swing=25).plus(whip),
    jump=keys((0, clips.crouch(robot, STANCE, 0.5)), (0.18, LEAP, "out"),
              (0.45, LEAP * 0.5 + DROP * 0.5)),
    fall=Clip(0.6, lambda phase: DROP + Pose(
        thigh_L=10 * wave(phase), thigh_R=-10 * wave(phase), antenna=6 * wave(phase * 2),
        upper_arm=(8 * wave(phase), 0, 6 * wave(phase, 0.25)))),
    land=keys((0, STANCE), (0.08, clips.crouch(robot, STANCE, 0.8) + Pose(antenna=25), "out"),
              (0.3, STANCE)),
    dash=keys((0, clips.crouch(robot, STANCE, 0.4)), (0.07, DASH, "out"),
              (0.2, DASH + Pose(spine=-5, antenna=12)), (0.3, clips.crouch(robot, STANCE, 0.4))),
    hit=clips.hit(robot, STANCE),
    die=clips.die(robot, STANCE),
    cheer=keys((0, STANCE), (0.2, clips.crouch(robot, STANCE, 0.7)), (0.5, HOORAY, "out"),
               (0.75, clips.crouch(robot, STANCE, 0.5).but(upper_arm_R=(0, 0, -120)), "in"),
               (0.95, STANCE.but(upper_arm_R=(0, 0, -160), forearm_R=-10, head=-14), "back"),
               (1.4, STANCE)),
    aim=Clip(2, lambda phase: AIM + Pose(spine=wave(phase), forearm_L=3 * wave(phase, -0.2),
                                         antenna=4 * wave(phase * 2))),
    shoot=keys((0, AIM), (0.04, AIM + Pose(hand_R_to=(0, 0.02, -0.11), hand_R_ik=0, hand_R=-8,
                                           spine=(-3, -5, 0), head=(2, 5, 0), antenna=9), "out"),
               (0.2, AIM)),
    throw=keys((0, AIM),
               (0.14, AIM.but(spine=(-10, 38, 0), head=(4, -34, 0), upper_arm_L=(0, 35, 135),
                              forearm_L=-50), "out"),
               (0.24, AIM.but(spine=(14, -20, 0), head=(-10, 18, 0), upper_arm_L=(0, -70, 110),
                              forearm_L=-10, hand_R_to=(-0.1, 0.42, 0.36), antenna=-25), "in"),
               (0.32, AIM.but(spine=(18, -26, 0), head=(-12, 22, 0), upper_arm_L=(0, -80, 55),
                              forearm_L=-20, hand_R_to=(-0.1, 0.4, 0.34), antenna=20), "out"),
               (0.5, AIM)))
save(robot)
