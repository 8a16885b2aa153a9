"""The boss. The engine plants its feet, so each leg ends in a bare tip joint on the floor."""

from mathutils import Vector

from kit.clips import step
from kit.export import save
from kit.model import Model
from kit.paint import BLACK, CREAM, DARK, GREEN_GLOW, IRON, RED, RED_GLOW, STEEL, WINE
from kit.parts import FORWARD, ZERO, circle
from kit.pose import Clip, Pose, keys, rotation, wave

CARAPACE = "#3a3050"
HEADINGS = (32, 70, 108, 146, -32, -70, -108, -146)
WALK_SPEED = 3
WALK_SECONDS = 0.7
spider = Model("spider", 5000)

body = spider.joint("body", "root", (0, 1.4, 0))
body.lathe(ZERO, [(0, -0.5), (0.3, -0.48), (0.4, -0.44), (0.7, -0.2), (0.7, 0.12), (0, 0.12)],
           (GREEN_GLOW, STEEL, IRON, DARK, DARK), 10)
body.hull([(0.4, 0.05, 0.8), (0.72, 0.08, 0.3), (0.62, 0.08, -0.6), (0.25, 0.42, 0.6),
           (0.42, 0.55, 0.1), (0.34, 0.45, -0.5)], RED, 0.06, True)
body.box((0, 0.53, 0.02), (0.34, 0.16, 0.95), CREAM, 0.04, top=(0.6, 0.85))
spider.both("body").rod((0.36, 0.45, 0), (0.55, 0.95, -0.3), 0.13, DARK, 0, 4, caps=False)

head = spider.joint("head", "body", (0, 0, 0.7))
face = spider.both("head")
head.box((0, 0, 0.32), (0.9, 0.62, 0.72), BLACK, 0.08, bottom=(0.65, 0.8))
head.hull([(0.5, 0.16, 0), (0.36, 0.46, 0.05), (0.52, 0.3, 0.66), (0.3, 0.42, 0.55),
           (0.04, 0.17, 0.86), (0.04, 0.3, 0.8)], CREAM, 0.035, True)
for at, radius in (((0.15, 0.03, 0.63), 0.125), ((0.34, 0.12, 0.61), 0.075),
                   ((0.3, -0.09, 0.59), 0.06), ((0.41, 0.06, 0.42), 0.065)):
    face.ball(at, radius, RED_GLOW, 6, 3)
face.rod((0.38, 0.36, 0.35), (0.68, 0.82, 0.2), 0.11, CREAM, 0, 4, caps=False)
head.lathe((0, -0.22, 0.5), [(0.15, 0), (0.13, 0.25), (0.09, 0.25), (0, 0.2)],
           (IRON, STEEL, GREEN_GLOW), 6, FORWARD)
spider.joint("muzzle", "head", (0, -0.22, 0.78))
fang = spider.pair("fang", "head", (0.3, -0.22, 0.5))
fang.box((0.05, -0.08, 0.14), (0.24, 0.28, 0.44), RED, 0.04, turn=(25, 10, 0))
fang.hull([(0.18, -0.1, 0.34), (0, -0.08, 0.36), (0.08, -0.28, 0.24), (0.12, -0.3, 0.56),
           (-0.14, -0.62, 0.6)], CREAM)

abdomen = spider.joint("abdomen", "body", (0, 0.15, -0.55)).moved(turn=(-68, 0, 0))
abdomen.lathe(ZERO, [(0.3, -0.1), (0.36, 0.15), (0.7, 0.35), (0.86, 0.68), (0.8, 0.69), (0.82, 0.8),
                     (0.9, 0.81), (0.86, 1.2), (0.78, 1.21), (0.74, 1.31), (0.79, 1.33),
                     (0.52, 1.72), (0.28, 1.85), (0.2, 2.05), (0.13, 2.05), (0, 2)],
              (DARK, IRON, CARAPACE, BLACK, GREEN_GLOW, BLACK, CARAPACE, BLACK, GREEN_GLOW, BLACK,
               CARAPACE, WINE, IRON, STEEL, GREEN_GLOW), 10)
for along, out, tilt in ((0.5, 0.76, 24), (1, 0.87, -5), (1.52, 0.66, -33)):
    shield = abdomen.moved((0, along, out), (tilt, 0, 0))
    shield.box(ZERO, (0.66, 0.44, 0.16), RED, 0.04, top=(0.75, 1))
    shield.rod(ZERO, (0, 0.22, 0.52), 0.15, CREAM, 0, 4, caps=False)
for angle in (72, -72):
    tank = abdomen.moved(turn=(0, angle, 0))
    tank.lathe((0, 0.6, 0.88), [(0, 0), (0.17, 0.05), (0.17, 0.18), (0.14, 0.18), (0.14, 0.62),
                                (0.17, 0.62), (0.17, 0.75), (0, 0.8)],
               (IRON, STEEL, DARK, GREEN_GLOW, DARK, STEEL, IRON), 6)

for leg, heading in enumerate(HEADINGS):
    outward = rotation((0, heading, 0))
    upper = spider.joint(f"leg{leg}_upper", "body", outward @ Vector((0, -0.08, 0.68)))
    lower = spider.joint(f"leg{leg}_lower", f"leg{leg}_upper", outward @ Vector((0, 0.9, 1.02)))
    spider.joint(f"leg{leg}_foot", f"leg{leg}_lower", outward @ Vector((0, -2.22, 0.85)))
    spider.limb(f"leg{leg}_foot", bend=outward @ Vector((0, 1, 0.5)))
    upper.ball(ZERO, 0.2, IRON, 6, 3)
    # Both bones are drawn along +Y, with their armour towards -Z.
    upper = upper.moved(turn=(48.6, heading, 0))
    upper.rod(ZERO, (0, 1.36, 0), 0.085, DARK, sides=5, caps=False)
    upper.box((0, 0.72, -0.05), (0.24, 0.85, 0.24), CARAPACE, 0.035, bottom=(0.7, 0.7))
    upper.rod((0, 0.1, 0.15), (0, 1.2, 0.13), 0.035, STEEL, sides=4, caps=False)
    lower = lower.moved(turn=(159, heading, 0))
    lower.rod((-0.17, 0, 0), (0.17, 0, 0), 0.17, IRON)
    for side in (1, -1):
        lower.decal((side * 0.175, 0, 0), circle(0.09, 6), GREEN_GLOW, (0, side * 90, 0))
    lower.box((0, 0.66, -0.07), (0.36, 1.15, 0.4), RED, 0.05, top=(0.55, 0.5), lean=0.05)
    lower.rod((0, 0.2, -0.17), (0, -0.42, -0.3), 0.12, CREAM, 0, 4, caps=False)
    lower.lathe(ZERO, [(0.08, 1.2), (0.08, 1.36), (0.14, 1.42), (0.125, 1.56), (0, 2.377)],
                (DARK, STEEL, CREAM, DARK), 5)


def front_feet(x: float, y: float, z: float) -> Pose:
    return Pose(leg0_foot_to=(x, y, z), leg4_foot_to=(-x, y, z))


def drawn_in(share: float, height: float) -> Pose:
    """Every foot pulled towards the middle, or pushed out if `share` is negative."""
    return Pose(**{f"leg{leg}_foot_to": spider.rig.joints[f"leg{leg}_foot"].at * -share
                   + Vector((0, height, 0)) for leg in range(len(HEADINGS))})


def walk(phase: float) -> Pose:
    pose = Pose(body_at=(0, 0.04 * wave(phase * 2), 0), body=(0, 2 * wave(phase), 2 * wave(phase)),
                abdomen=(3 * wave(phase * 2, -0.2), -5 * wave(phase, -0.15), 0))
    for leg in range(len(HEADINGS)):
        # Two sets of four take turns, rippling from front to back.
        offset = (leg + leg // 4) % 2 / 2 - leg % 4 * 0.05
        travel, lift, _ = step(phase + offset, WALK_SPEED * WALK_SECONDS * 0.55, 0.55)
        pose += Pose(**{f"leg{leg}_foot_to": (0, 0.45 * lift, travel)})
    return pose


def attack(wound: Pose, struck: Pose) -> Clip:
    return keys((0, Pose()), (0.45, wound), (0.68, wound * 1.1), (0.8, struck, "in"),
                (0.9, struck * 1.08, "out"), (1.2, Pose()))


REARED = Pose(body=-30, body_at=(0, 0.45, -0.25), head=12, fang=(-20, 35, 0), abdomen=22)
FALLEN = Pose(body_at=(0, -0.92, 0), body=(4, 0, 7), head=(16, 14, 0), abdomen=-14, fang=(0, 30, 0))
spider.animate(
    idle=Clip(2.4, lambda phase: Pose(
        body_at=(0, 0.06 * wave(phase), 0), head=(0, 9 * wave(phase), 0),
        abdomen=4 * wave(phase, -0.2), abdomen_size=1 + 0.02 * wave(phase * 2),
        fang=(0, 9 * wave(phase * 4), 0))),
    walk=Clip(WALK_SECONDS, walk),
    web=attack(Pose(body=12, body_at=(0, -0.15, -0.2), abdomen=48, abdomen_size=1.15, head=-12),
               Pose(body=22, body_at=(0, -0.2, 0.2), abdomen=88, abdomen_at=(0, 0.35, 0),
                    abdomen_size=0.92, head=-22, fang=(0, 30, 0))),
    spit=attack(Pose(body=-16, body_at=(0, 0.15, -0.45), head=-26, head_size=1.15,
                     abdomen_size=1.12, fang=(0, -12, 0)),
                Pose(body=6, body_at=(0, -0.12, 0.45), head=-6, head_at=(0, 0, 0.15), abdomen=16,
                     abdomen_size=0.9, fang=(-20, 50, 0))),
    slam=attack(REARED + front_feet(-0.1, 3.1, -0.1)
                + Pose(leg1_foot_to=(0, 1.3, 0.4), leg5_foot_to=(0, 1.3, 0.4)),
                Pose(body=11, body_at=(0, -0.55, 0.4), abdomen=14, head=-10, fang=(0, 35, 0))
                + front_feet(-0.55, 0, 0.9)),
    die=keys((0, Pose()), (0.3, REARED + front_feet(0.3, 2.4, 0), "out"),
             (0.6, REARED + Pose(body=(0, 8, 12)) + front_feet(0, 1.6, 0.3)),
             (0.95, FALLEN + drawn_in(-0.3, 0), "in"),
             (1.1, FALLEN * 0.85 + drawn_in(-0.3, 0.25), "out"),
             (1.3, FALLEN + drawn_in(-0.3, 0), "in"), (2, FALLEN + drawn_in(0.2, 0))))
save(spider)
