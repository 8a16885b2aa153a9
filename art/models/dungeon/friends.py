"""The hero with a wrench to swing, and Kettle, who floats along behind."""

from kit import clips
from kit.export import save
from kit.model import Model
from kit.paint import BLACK, CREAM, CYAN_GLOW, DARK, ORANGE, STEEL, TEAL, YELLOW, Bare, linear
from kit.parts import circle
from kit.pose import Pose, keys
from models.arena._hero import STANCE, WRENCH, build
from models.dungeon._portrait import portrait

hero = build("dungeon_hero")
portrait(hero, "rivet", (0, 1.33, 0), 0.85, "#1d6f80")
# From above the hero is mostly pale armour, and would not read as orange.
for face in hero.faces:
    if face.joint != "head" and not face.glow and face.colours[0].z > 0.3:
        face.colours = [colour * linear(ORANGE) for colour in face.colours]
hero.on("hand.R").moved((0, -0.07, -0.15), (90, 0, 0), (3.4, 3.5, 3.4)).plate(
    (0, 0, 0), WRENCH, 0.03, Bare("#c8d2e0"), (0, 90, 0))
hero.budget = 2200

READY = STANCE.but(forearm_R=-40, upper_arm_R=(6, 0, -22))


def swing(side: int) -> dict[str, Pose]:
    """The arm is held out level, and the body whips it round."""
    return {name: READY.but(spine=(lean, side * turn * 0.6, 0), head=(0, -side * turn * 0.4, 0),
                            upper_arm_R=(-78, side * turn * 0.6, 0), forearm_R=-8, hand_R=70)
            for name, lean, turn in (("back", -4, -100), ("through", 14, 70), ("past", 16, 95))}


THROWN = READY.but(spine=(14, -25, 0), head=(-10, 20, 0), upper_arm_L=(-95, 10, 0), forearm_L=-5)
hero.animate(
    idle=clips.idle(hero, READY, 3),
    run=clips.gait(hero, READY, 6, 0.52, lean=14),
    dash=keys((0, READY), (0.06, Pose(foot_ik=0, hips_at=(0, -0.14, 0), spine=42, head=-32,
                                      thigh_L=-55, shin_L=105, thigh_R=50, upper_arm=(35, 0, 22)))),
    cast=keys((0, READY.but(spine=(-8, 35, 0), upper_arm_L=(0, 35, 120))), (0.1, THROWN, "in"),
              (0.2, THROWN), (0.35, READY)),
    die=clips.die(hero, READY),
    cheer=keys((0, READY), (0.2, clips.crouch(hero, READY, 0.7)),
               (0.5, READY.but(upper_arm_R=(0, 0, -160), forearm_R=-10, hand_R=80, head=-14),
                "back")),
    **{name: keys((0, READY), (0.07, poses["back"], "out"), (0.16, poses["through"], "in"),
                  (0.24, poses["past"], "out"), (0.42, READY))
       for name, poses in (("swing", swing(1)), ("backswing", swing(-1)))})

kettle = Model("dungeon_kettle")
body = kettle.on()
body.lathe((0, 0, 0), [(0, -0.1), (0.13, 0), (0.3, 0.02), (0.34, 0.1), (0.32, 0.34), (0.2, 0.48),
                       (0.21, 0.51), (0.05, 0.57), (0, 0.57)],
           (CYAN_GLOW, DARK, CREAM, TEAL, TEAL, CREAM, CREAM, CREAM), 10, (0, 18, 0))
body.ball((0, 0.6, 0), 0.05, YELLOW, 6, 3)
body.rod((0.26, 0.16, 0), (0.46, 0.3, 0), 0.09, TEAL, 0.7)
body.rod((0.45, 0.28, 0), (0.54, 0.48, 0), 0.062, STEEL, 0.7)
HANDLE = [(-0.22, 0.43, 0), (-0.45, 0.46, 0), (-0.51, 0.28, 0), (-0.31, 0.12, 0)]
for start, end in zip(HANDLE, HANDLE[1:]):
    body.rod(start, end, 0.036, DARK, sides=5)
body.box((0, 0.25, 0.29), (0.36, 0.2, 0.12), BLACK, 0.03)
kettle.both().decal((0.085, 0.275, 0.355), circle(0.042, 8), CYAN_GLOW)
body.decal((0, 0.2, 0.355), [(-0.05, 0.012), (-0.025, -0.016), (0.025, -0.016), (0.05, 0.012)],
           CYAN_GLOW)
portrait(kettle, "kettle", (0.02, 0.28, 0), 1.12, "#b8742a")
save(hero, kettle)
