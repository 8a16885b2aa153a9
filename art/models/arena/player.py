"""The hero's clips for running and shooting."""

from kit import clips
from kit.export import save
from kit.paint import CYAN_GLOW, DARK, STEEL
from kit.pose import Clip, Pose, keys, wave
from models.arena._hero import AIM, STANCE, build

robot = build("player")
with robot.part("grenade"):
    robot.on("hips").lathe((-0.06, -0.05, -0.21), [(0, -0.1), (0.065, -0.085), (0.1, -0.035),
                                                   (0.1, 0.035), (0.065, 0.085), (0, 0.11)],
                           (DARK, STEEL, CYAN_GLOW, STEEL, CYAN_GLOW), 6)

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
