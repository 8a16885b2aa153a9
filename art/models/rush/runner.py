"""The hero's clips for Rush."""

from kit import clips
from kit.export import save
from kit.pose import Pose, keys, wave
from models.arena._hero import STANCE, build

robot = build("rush_runner")

AIR = Pose(foot_ik=0, foot=25, forearm=-45)
LEAP = AIR + Pose(thigh_L=-75, shin_L=100, thigh_R=30, shin_R=30, upper_arm=(30, 0, 45), spine=16,
                  head=-14, antenna=-25)
TUCK = AIR + Pose(thigh=(-80, 0, 12), shin=115, upper_arm=(10, 0, 85), forearm=30, spine=24,
                  head=-14, antenna=-10)
REACH = AIR + Pose(thigh_L=-40, shin_L=30, thigh_R=10, shin_R=60, upper_arm=(0, 0, 60), spine=14,
                   antenna=15)
STUMBLE = AIR + Pose(hips=(-22, 25, 8), spine=-18, head=-20, upper_arm_L=(-40, 0, 110),
                     upper_arm_R=(20, 0, -80), thigh_L=-60, shin_L=40, thigh_R=-15, shin_R=70,
                     antenna=30)

robot.animate(
    run=clips.gait(robot, STANCE, 15, 0.4, lift=0.7, swing=60, lean=24).plus(
        lambda phase: Pose(antenna=(-30 + 12 * wave(phase * 2, -0.3), 0, 7 * wave(phase)))),
    jump=keys((0, clips.crouch(robot, STANCE, 0.4)), (0.12, LEAP, "out"), (0.36, TUCK),
              (0.66, REACH)),
    hit=keys((0, STANCE), (0.08, STUMBLE, "out"), (0.35, REACH + Pose(spine=22))),
    die=clips.die(robot, STANCE))
save(robot)
