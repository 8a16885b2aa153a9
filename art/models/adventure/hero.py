"""The adventure starter's hero, with a sword and a roll, and its key."""

from kit import clips
from kit.export import save
from kit.folders import ADVENTURE
from kit.model import Model
from kit.paint import BRASS, CYAN_GLOW, DARK, STEEL, glow
from kit.pose import Clip, Pose, keys, wave
from models.arena._hero import STANCE, build

hero = build("hero")
hero.budget = 2300
sword = hero.on("hand.R").moved((0, -0.06, 0), (90, 0, 0))
sword.rod((0, -0.16, 0), (0, 0.1, 0), 0.03, DARK)
sword.ball((0, -0.17, 0), 0.05, BRASS, 6, 3)
sword.box((0, 0.12, 0), (0.08, 0.06, 0.34), BRASS, 0.015)
sword.hull([(0.025, 0.14, 0), (0, 0.14, 0.075), (0, 0.14, -0.075), (0.02, 0.95, 0),
            (0, 0.95, 0.085), (0, 0.95, -0.085), (0, 1.16, 0)], STEEL, symmetric=True)
sword.box((0, 0.54, 0), (0.056, 0.76, 0.03), CYAN_GLOW)

READY = STANCE.but(forearm_R=-35, upper_arm_R=(8, -38, -20), hand_R=12)
AIR = Pose(foot_ik=0, foot=25, forearm=-45, hand_R=35)
LEAP = AIR + Pose(thigh_L=-70, shin_L=100, thigh_R=18, shin_R=30, upper_arm_L=(35, 0, 30),
                  upper_arm_R=(-15, 0, -45), spine=(6, 10, 0), head=-10, antenna=-22)
DROP = AIR + Pose(thigh_L=(-35, 0, 10), shin_L=55, thigh_R=(-8, 0, -10), shin_R=40,
                  upper_arm=(0, 0, 58), spine=8, head=8, antenna=10)
SQUAT = clips.crouch(hero, READY, 0.8)
TUCKED = Pose(foot_ik=0, foot=20, hips_at=(0, -0.12, 0), spine=45, head=30, thigh=-105, shin=125,
              upper_arm=(-30, 0, 20), forearm_L=-90, forearm_R=(-70, -80, 0))
# It pushes off hard, and has all but stopped when its feet come round.
ROLLED = keys((0, Pose()), (0.07, Pose(travel=(0, 0, 0.8)), "linear"),
              (0.33, Pose(travel=(0, 0, 3.5)), "linear"),
              (0.4, Pose(travel=(0, 0, 3.9)), "linear"), (0.48, Pose(travel=(0, 0, 4))))


def slash(lean: float, turn: float, lunge: float) -> Pose:
    """The arm is held out level, and the body whips it round."""
    return READY.but(spine=(lean, turn * 0.6, 0), head=(-lean * 0.6, -turn * 0.45, 0),
                     upper_arm_R=(-84, turn * 0.6, 0), forearm_R=-8, hand_R=72,
                     upper_arm_L=(turn * 0.3, 0, 35), hips_at=(0, -0.13, lunge),
                     antenna=-lean * 1.5)


hero.animate(
    idle=clips.idle(hero, READY, 3),
    run=clips.gait(hero, READY, 7, 0.5, swing=30, lean=15),
    jump=keys((0, clips.crouch(hero, READY, 0.5)), (0.18, LEAP, "out"),
              (0.4, LEAP * 0.5 + DROP * 0.5)),
    fall=Clip(0.6, lambda phase: DROP + Pose(thigh_L=10 * wave(phase), thigh_R=-10 * wave(phase),
                                             upper_arm=(8 * wave(phase), 0, 0))),
    land=keys((0, READY), (0.08, SQUAT + Pose(antenna=25), "out"), (0.3, READY)),
    attack=keys((0, READY), (0.1, slash(-4, -105, -0.06), "out"), (0.2, slash(14, 70, 0.14), "in"),
                (0.28, slash(16, 95, 0.16), "out"), (0.45, READY)),
    roll=keys((0, SQUAT), (0.07, TUCKED + Pose(hips=60), "linear"),
              (0.33, TUCKED + Pose(hips=330), "linear"), (0.4, SQUAT + Pose(hips=360), "linear"),
              (0.48, READY + Pose(hips=360))).plus(ROLLED.at),
    hit=clips.hit(hero, READY),
    die=clips.die(hero, READY))

key = Model("key")
bow = key.on().moved((0, 0.85, 0), (90, 0, 0))
bow.lathe((0, 0, 0), [(0.13, -0.05), (0.26, -0.05), (0.26, 0.05), (0.13, 0.05), (0.13, -0.05)],
          BRASS)
bow.ball((0, 0, 0), 0.11, glow("#ffc030"), 6, 4)
key.on().rod((0, 0, 0), (0, 0.64, 0), 0.055, BRASS)
for height in (0.07, 0.24):
    key.on().box((0.13, height, 0), (0.22, 0.1, 0.07), BRASS, 0.015)

save(hero, key, content=ADVENTURE)
