"""Clips that fit any two-legged model. Each starts from a `stance`, the model's way of standing,
and scales to its legs; a model without arms or a head simply does not move them."""

import math

from mathutils import Vector

from kit.model import Model
from kit.pose import Clip, Pose, Value, keys, rotation, wave


def leg_length(model: Model) -> float:
    return float((model.rig.joints["thigh.L"].at - model.rig.joints["foot.L"].at).length)


def upper_body(model: Model, **values: Value) -> Pose:
    """A pose of whichever of these joints the model has."""
    present = {name.split(".")[0] for name in model.rig.joints}
    return Pose(**{name: value for name, value in values.items()
                   if name.removesuffix("_L").removesuffix("_R") in present})


def footless(stance: Pose) -> Pose:
    return stance.but(foot=0, foot_L=0, foot_R=0, foot_to=0, foot_L_to=0, foot_R_to=0, hips_at=0)


def step(phase: float, stride: float, duty: float) -> tuple[float, float, float]:
    """A foot's (travel in metres, lift from 0 to 1, progress through the air from 0 to 1).
    For the first `duty` of the cycle it is down, and moves back at a steady speed."""
    phase %= 1
    if phase <= duty:
        return stride * (0.5 - phase / duty), 0, 0
    swing = (phase - duty) / (1 - duty)
    # It trails after leaving the ground and reaches ahead before landing.
    overshoot = min(1.5, (1 - duty) / duty) * swing * (1 - swing) * (2 * swing - 1)
    travel = swing * swing * (3 - 2 * swing) - 0.5 + overshoot
    return stride * travel, math.sin(math.pi * swing ** 0.75), swing


def gait(model: Model, stance: Pose, speed: float, seconds: float, heading: float = 0,
         lift: float = 0.45, swing: float = 40, lean: float = 12) -> Clip:
    """A walk or run whose feet stay planted at `speed`. `heading` is degrees to the left of
    straight ahead. The hips never turn, so an upper-body clip laid over it aims true."""
    leg = leg_length(model)
    duty = min(0.55, 1.1 * leg / (speed * seconds))
    stride = speed * seconds * duty
    direction = rotation((0, heading, 0)) @ Vector((0, 0, 1))
    twist = 55 * direction.x
    hip = Vector((model.rig.joints["thigh.L"].at.x, 0, 0))
    shift = rotation((0, twist, 0)) @ hip - hip
    sink = leg * 0.97 - math.sqrt(leg ** 2 - (stride / 2) ** 2)

    def at(phase: float) -> Pose:
        pose = footless(stance)
        for side, sign, offset in (("L", 1, 0.0), ("R", -1, 0.5)):
            travel, height, air = step(phase + offset, stride, duty)
            toe = 55 * wave(air ** 0.8) * (1 - air * 0.7) * (1 if direction.z > -0.5 else 0.3)
            target = direction * travel + Vector((0, height * lift * leg, 0)) + shift * sign
            pose += Pose(**{f"foot_{side}_to": target, f"foot_{side}": (toe, twist, 0),
                            f"thigh_{side}_at": shift * sign})
        bounce = -math.cos(2 * math.tau * (phase - duty / 2))
        pump = wave(phase, 0.3)
        pose += Pose(hips_at=(0.03 * leg * wave(phase, 0.1), leg * 0.05 * (bounce - 1) - sink, 0))
        return pose + upper_body(
            model, spine=(lean * direction.z - 2 * bounce, swing * 0.25 * pump + twist * 0.3,
                          -lean * 0.6 * direction.x),
            head=(-lean * 0.7 * direction.z + 2 * bounce, -swing * 0.2 * pump - twist * 0.2, 0),
            upper_arm_L=swing * pump, upper_arm_R=-swing * pump,
            forearm_L=swing * (0.3 * pump - 0.6), forearm_R=swing * (-0.3 * pump - 0.6))

    return Clip(seconds, at)


def idle(model: Model, stance: Pose, seconds: float = 2, glance: float = 10) -> Clip:
    breath = 0.02 * leg_length(model)
    return Clip(seconds, lambda phase: stance + Pose(hips_at=(0, breath * wave(phase * 2), 0))
                + upper_body(model, spine=2 * wave(phase * 2, -0.1),
                             head=(2 * wave(phase * 2, -0.25), glance * wave(phase), 0),
                             upper_arm=(0, 0, 2.5 * wave(phase * 2, -0.2)),
                             forearm=4 * wave(phase * 2, -0.3)))


def crouch(model: Model, stance: Pose, depth: float = 1) -> Pose:
    leg = leg_length(model)
    return stance + (Pose(hips_at=(0, -0.35 * leg, -0.1 * leg))
                     + upper_body(model, spine=24, head=-12, upper_arm=(-10, 0, 18))) * depth


def hit(model: Model, stance: Pose, seconds: float = 0.35) -> Clip:
    struck = crouch(model, stance, 0.3) + upper_body(
        model, spine=(-32, 12, 5), head=(-16, -10, 0), upper_arm=(-20, 0, 22))
    return keys((0, stance), (seconds * 0.25, struck, "out"), (seconds, stance))


def lying(model: Model) -> Pose:
    """Flat on its back, with the hips over the origin."""
    return (Pose(hips=-88, hips_at=(0, -leg_length(model), 0), floor=1, foot_ik=0,
                 thigh=(8, 0, 14), shin=14, foot=20, thigh_L=(-20, 0, 10), shin_L=55)
            + upper_body(model, head=(-8, 25, 0), upper_arm=(14, 0, 55), forearm=-20))


def die(model: Model, stance: Pose, seconds: float = 1.2) -> Clip:
    """Reels, sags, topples on to its back and bounces once."""
    down = lying(model) + Pose(hips_at=(0, 0, -0.6 * leg_length(model)))
    reel = stance + upper_body(model, spine=(-28, 15, 0), head=-25, upper_arm=(-40, 0, 50))
    sag = crouch(model, stance, 0.8) + upper_body(model, head=(35, 0, 12))
    kicked = down + Pose(thigh=-45, hips=-6) + upper_body(model, upper_arm=-40, head=20)
    return keys((0, stance), (seconds * 0.12, reel, "out"), (seconds * 0.38, sag),
                (seconds * 0.66, down, "in"), (seconds * 0.8, kicked, "out"),
                (seconds, down, "in"))


def getup(model: Model, stance: Pose, seconds: float = 0.7) -> Clip:
    """Rocks back, kicks, and springs to its feet."""
    down = lying(model)
    coiled = down.but(hips=-112, thigh=(-85, 0, 10), thigh_L=(-85, 0, 10), shin=80, shin_L=80)
    sprung = (Pose(hips=-25, hips_at=(0, 0.1 * leg_length(model), 0), foot_ik=0, thigh=-25, shin=70)
              + upper_body(model, upper_arm=(-70, 0, 40), spine=10))
    return keys((0, down), (seconds * 0.28, coiled), (seconds * 0.55, sprung),
                (seconds * 0.74, crouch(model, stance), "in"), (seconds, stance))


def tumble(model: Model, seconds: float = 0.6) -> Clip:
    """Flails upright and in place: the rigid body supplies the spin."""
    def at(phase: float) -> Pose:
        kick, paddle = wave(phase), wave(phase, 0.25)
        return (Pose(foot_ik=0, thigh_L=(-25 + 45 * kick, 0, 20), shin_L=55 + 40 * paddle,
                     thigh_R=(-25 - 45 * kick, 0, -20), shin_R=55 - 40 * paddle, foot=25)
                + upper_body(model, spine=(-10, 14 * kick, 0), head=(-15, -20 * paddle, 0),
                             upper_arm_L=(0, 45 * paddle, 95 + 35 * kick), forearm=-35 + 25 * kick,
                             upper_arm_R=(0, 45 * paddle, -95 + 35 * kick)))

    return Clip(seconds, at)


def spawn(model: Model, stance: Pose, seconds: float = 0.8) -> Clip:
    """Bursts out of the ground, arms first, and lands."""
    height = max(corner.y for face in model.faces for corner in face.corners)
    diving = Pose(foot_ik=0, foot=40) + upper_body(model, upper_arm=(-165, 0, 12), head=-25)
    buried = diving + Pose(root_at=(0, -1.5 * height, 0), root=(0, -140, 0))
    leaping = (Pose(foot_ik=0, thigh=(-55, 0, 15), shin=95, root_at=(0, 0.25 * height, 0))
               + upper_body(model, upper_arm=(-20, 0, 110), forearm=-40, spine=-8))
    return keys((0, buried), (seconds * 0.52, leaping, "out"),
                (seconds * 0.74, crouch(model, stance), "in"), (seconds, stance))
