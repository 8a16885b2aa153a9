"""The hero with its sleeves rolled up: big gauntlets, and every move of Brawl."""

from kit import clips
from kit.export import save
from kit.paint import CREAM, CYAN_GLOW, ORANGE
from kit.pose import Pose, keys
from models.arena._hero import build
from models.brawl._fighting import (COCKED, CROSS, FLYING_KICK, HAMMERED, MOVES, SQUAT, STANCE,
                                    fighting, flying, shared_clips, strike, twisted)

robot = build("brawl_hero")
robot.budget = 2400
fist = robot.both("hand")
fist.box((0, -0.07, 0), (0.21, 0.2, 0.22), ORANGE, 0.04)
fist.box((0, -0.17, 0), (0.17, 0.05, 0.18), CREAM)
fist.box((0, 0.035, 0), (0.19, 0.025, 0.2), CYAN_GLOW)

JAB = twisted(12, -52, hips_at=(0, -0.11, 0.17), upper_arm_L=(-100, 44, 8), forearm_L=-3,
              hand_L_size=1.4, foot_L_to=(0.05, 0, 0.36))
HOOK = twisted(14, -38, hips_at=(0, -0.14, 0.18), upper_arm_L=(0, -55, 98), forearm_L=-35,
               hand_L_size=1.45, foot_L_to=(0.08, 0, 0.32))
RISING = flying(hips_at=(0, 0.08, 0.2), spine=(4, 42, 0), head=(-10, -35, 0),
                upper_arm_R=(-85, -35, 0), forearm_R=-45, hand_R_size=1.55, thigh_L=-60, shin_L=95,
                thigh_R=15, shin_R=15, upper_arm_L=(25, 0, 25))
RISEN = RISING.but(hips_at=(0, 0.55, 0.2), spine=(-14, 65, 0), upper_arm_R=(-165, -20, 0),
                   forearm_R=-8, head=(-25, -45, 0))
WHIRLING = flying(hips_at=(0, 0.3, 0), hips=(-22, 0, 0), spine=(14, 0, 0), head=0, thigh_R=-72,
                  shin_R=2, foot_R_size=1.4, thigh_L=-15, shin_L=105, upper_arm_L=(0, 0, 85),
                  forearm_L=-20, upper_arm_R=(20, 0, -80), forearm_R=-20)
SOARING = flying(hips_at=(0, 0.75, 0), spine=-20, head=8, thigh=(-30, 0, 10), shin=100,
                 upper_arm_L=(-170, 0, 12), upper_arm_R=(-170, 0, -12), forearm_L=-45,
                 forearm_R=-45, hand_size=1.3)
TUCKED = flying(hips_at=(0, -0.12, 0), spine=(45, 0, 0), head=30, thigh=-105, shin=125)
TURNED = Pose(root=(0, 360, 0))
WHIRL, POUND = MOVES["whirl"], MOVES["pound"]
TRIUMPH = twisted(-8, 12, upper_arm_R=(0, 0, -160), forearm_R=-12, hand_R_size=1.3,
                  upper_arm_L=(15, 0, 30))

# It pushes off hard, and has all but stopped when its feet come round.
ROLLED = keys((0, Pose()), (0.06, Pose(travel=(0, 0, 0.75)), "linear"),
              (0.28, Pose(travel=(0, 0, 3.3)), "linear"),
              (0.33, Pose(travel=(0, 0, 3.65)), "linear"), (0.42, Pose(travel=(0, 0, 3.65))))

robot.animate(
    **shared_clips(robot),
    jab=strike("jab", twisted(6, 12, upper_arm_L=(-15, 0, 20), forearm_L=-120), JAB),
    cross=strike("cross", twisted(6, -45, upper_arm_R=(20, 0, -30)), CROSS),
    hook=strike("hook", twisted(12, 48, hips_at=(0, -0.16, 0), upper_arm_L=(10, 25, 80)), HOOK,
                HOOK.but(spine=(18, -80, 0), forearm_L=-70)),
    haymaker=strike("haymaker", COCKED, CROSS + Pose(hand_R_size=1.3),
                    CROSS + Pose(spine=(14, 22, 0), hips_at=(0, -0.04, 0.06), hand_R_size=1.2)),
    uppercut=strike("uppercut", SQUAT.but(spine=(30, -50, 0)), RISING, RISEN),
    dropkick=strike("dropkick", SQUAT, FLYING_KICK),
    riposte=strike("riposte", COCKED + Pose(hips_at=(0, -0.1, 0)), CROSS + Pose(hand_R_size=1.4)),
    whirl=keys((0, STANCE), (0.08, SQUAT + Pose(spine=(0, -45, 0)), "out"),
               (WHIRL["start"], WHIRLING + Pose(root=(0, -50, 0)), "in"),
               (WHIRL["end"], WHIRLING + Pose(root=(0, 330, 0)), "linear"),
               (WHIRL["end"] + 0.09, SQUAT + TURNED, "out"), (WHIRL["seconds"], STANCE + TURNED)),
    pound=keys((0, STANCE), (0.08, SQUAT, "out"), (0.27, SOARING, "out"),
               (POUND["start"], HAMMERED + Pose(spine=14, upper_arm=14), "in"),
               (0.58, HAMMERED + Pose(spine=10, upper_arm=18)), (POUND["seconds"], STANCE)),
    dodge=keys((0, SQUAT), (0.06, TUCKED + Pose(hips=60), "linear"),
               (0.28, TUCKED + Pose(hips=330), "linear"), (0.33, SQUAT + Pose(hips=360), "linear"),
               (0.42, STANCE + Pose(hips=360))).plus(ROLLED.at),
    cheer=keys((0, STANCE), (0.15, SQUAT), (0.4, TRIUMPH, "back"), (1.1, TRIUMPH),
               (1.4, fighting())),
    die=clips.die(robot, STANCE))
save(robot)
