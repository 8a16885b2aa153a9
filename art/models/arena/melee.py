"""The hunched slasher. Thousands are drawn at once, so only the big shapes are bevelled."""

from kit import clips
from kit.export import save
from kit.model import humanoid
from kit.paint import AMBER_GLOW, BLACK, CREAM, DARK, RED, STEEL, WINE
from kit.parts import rectangle
from kit.pose import Pose, keys

robot = humanoid("melee", 700, ankle=0.1, shin=0.33, thigh=0.32, stance=0.17,
                 shoulder=(0.39, 0.45, 0.04), neck=(0, 0.48, 0.2), upper_arm=0.3, forearm=0.3)

head = robot.on("head")
head.hull([(0.16, 0.17, -0.06), (0.18, -0.04, -0.06), (0.13, 0.1, 0.27), (0.12, 0.055, 0.29)],
          CREAM, 0.018, symmetric=True)
head.box((0, -0.01, 0.1), (0.29, 0.16, 0.29), BLACK, bottom=(0.75, 0.9))
head.hull([(0.14, -0.05, 0), (0.1, -0.15, 0.02), (0.1, -0.07, 0.3), (0.05, -0.15, 0.24)], RED,
          symmetric=True)
face = robot.both("head")
face.decal((0, 0.005, 0.25), [(0.015, -0.035), (0.11, -0.03), (0.14, 0.05), (0.015, 0)], AMBER_GLOW)
face.rod((0.12, 0.11, 0.04), (0.24, 0.36, -0.08), 0.055, STEEL, 0, 3, caps=False)

body = robot.on("spine")
body.rod((0, -0.08, 0), (0, 0.2, 0), 0.1, DARK, 1.5, 5, caps=False)
body.box((0, 0.38, -0.02), (0.66, 0.5, 0.5), RED, 0.06, bottom=(0.42, 0.5), lean=-0.03)
for height, length in ((0.6, 0.3), (0.44, 0.26), (0.28, 0.18)):
    root = -0.06 - height * 0.26
    body.rod((0, height - 0.03, root), (0, height + length * 0.6, root - length), 0.085, DARK, 0, 3,
             caps=False)
for height in (0.24, 0.31):
    body.decal((0, height, 0.085 + height * 0.19), rectangle(height * 0.7, 0.035), AMBER_GLOW,
               (11, 0, 0))
robot.both("spine").decal((0.14, 0.44, -0.248), rectangle(0.05, 0.18, -0.05), AMBER_GLOW,
                          (17, 180, 0))
body.decal((0, 0.634, -0.04), rectangle(0.2, 0.36), CREAM, (-90, 0, 0))
robot.on("hips").box((0, 0, 0), (0.32, 0.17, 0.22), WINE, bottom=(0.45, 0.7))

arm = robot.both("upper_arm")
arm.box((0.04, 0.05, 0), (0.27, 0.22, 0.33), WINE, 0.035, top=(0.65, 0.7), turn=(0, 0, -22))
arm.rod((0.08, 0.12, 0), (0.25, 0.36, -0.04), 0.065, STEEL, 0, 3, caps=False)
arm.rod((0, 0, 0), (0, -0.32, 0), 0.06, DARK, sides=4, caps=False)
robot.both("forearm").box((0, -0.14, 0), (0.19, 0.34, 0.21), RED, 0.028, top=(0.6, 0.6))
hand = robot.both("hand")
for side in (1, -1):
    blade = hand.moved((side * 0.045, 0, 0), (0, 0, side * 7))
    blade.hull([(0.04, 0.02, 0), (-0.04, 0.02, 0), (0, 0.03, 0.1), (0, 0.02, -0.06),
                (0, -0.26, 0.11), (0, -0.54, -0.1)], STEEL)
    blade.hull([(0.03, 0, -0.03), (-0.03, 0, -0.03), (0, -0.04, -0.115), (0, -0.56, -0.115)],
               AMBER_GLOW)

robot.both("thigh").rod((0, 0.03, 0), (0, -0.33, 0), 0.1, DARK, 0.6, 4, caps=False)
robot.both("shin").box((0, -0.13, 0), (0.2, 0.38, 0.23), RED, 0.025, bottom=(0.6, 0.55), lean=0.04)
robot.both("shin").rod((0, -0.02, 0.12), (0, 0.17, 0.21), 0.06, STEEL, 0, 3, caps=False)
robot.both("foot").box((0, -0.04, 0.06), (0.24, 0.12, 0.38), DARK, top=(0.55, 0.35), lean=-0.07)

STANCE = Pose(hips_at=(0, -0.12, -0.05), spine=26, head=-24, upper_arm=(-18, 0, 20), forearm=-62,
              foot_L_to=(0.06, 0, 0.08), foot_R_to=(-0.06, 0, -0.1), foot=(0, 15, 0))
RAISED = STANCE.but(hips_at=(0, -0.04, -0.12), spine=-16, head=4, upper_arm=(-150, 0, 38),
                    forearm=-30)
STRUCK = STANCE.but(hips_at=(0, -0.2, 0.2), spine=42, head=-34, upper_arm=(-118, 0, -10),
                    forearm=-8)
robot.animate(
    idle=clips.idle(robot, STANCE, 1.6, glance=18),
    run=clips.gait(robot, STANCE, 4, 0.55, lift=0.38, swing=32, lean=10),
    attack=keys((0, STANCE), (0.3, RAISED, "out"),
                (0.45, RAISED + Pose(spine=-7, upper_arm=-12, forearm=-14)), (0.55, STRUCK, "in"),
                (0.66, STRUCK + Pose(spine=9, upper_arm=18, hips_at=(0, -0.04, 0)), "out"),
                (0.9, STANCE)),
    tumble=clips.tumble(robot),
    getup=clips.getup(robot, STANCE),
    spawn=clips.spawn(robot, STANCE))
save(robot)
