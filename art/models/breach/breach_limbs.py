"""The hero's hands and kicking leg as they are seen from its head, which is at the origin."""

from kit.export import save
from kit.model import Model
from kit.paint import BLACK, CREAM, CYAN_GLOW, DARK, IRON, ORANGE, STEEL, YELLOW
from kit.parts import FORWARD, rectangle
from kit.pose import Clip, Pose, keys, wave


def hands() -> Model:
    model = Model("breach_hands", 1600)
    hand = model.pair("hand", "root", (0.235, -0.255, 0.62))
    model.joint("grip.R", "hand.R", (0, 0, 0))
    hand.box((0.034, 0, -0.015), (0.04, 0.105, 0.11), DARK, 0.012)
    hand.box((-0.008, -0.003, -0.002), (0.05, 0.088, 0.076), DARK)
    hand.box((0.056, 0.005, -0.015), (0.016, 0.08, 0.08), ORANGE, 0.006)
    for y in (-0.036, -0.004, 0.028):
        hand.box((0.004, y, 0.048), (0.088, 0.027, 0.032), STEEL, 0.007)
        hand.box((-0.032, y, 0.024), (0.024, 0.025, 0.045), IRON, 0.006)
    hand.box((-0.012, 0.03, -0.048), (0.085, 0.036, 0.034), IRON, 0.008)
    hand.box((-0.04, 0.042, -0.008), (0.028, 0.03, 0.075), STEEL, 0.008)
    arm = hand.moved((0.025, -0.015, -0.06), (-20, -16, 0))
    arm.rod((0, 0, 0), (0, 0, -0.1), 0.036, BLACK, sides=8)
    arm.box((0, 0, -0.06), (0.1, 0.035, 0.1), CREAM, 0.01, turn=FORWARD)
    arm.box((0, 0, -0.31), (0.15, 0.46, 0.15), ORANGE, 0.018, top=(0.68, 0.68), turn=FORWARD)
    arm.decal((0, 0.061, -0.17), rectangle(0.022, 0.11), CYAN_GLOW, (-87, 0, 0))

    hold = Pose(hand_R=(-1, 3, 0), hand_L_at=(-0.425, 0.012, 0.19), hand_L=(-8, -28, -55))
    fists = Pose(hand_at=(0.04, 0.04, 0.06), hand=(-26, -8, 48))
    away = Pose(hand_at=(0, -0.3, -0.1), hand=35)
    wound = hold.but(hand_R_at=(-0.08, 0.2, -0.12), hand_R=(-60, 0, -10), hand_L_at=(0, -0.1, 0))
    flung = fists.but(hand_R_at=(0.12, 0.08, 0.25), hand_R=(25, 10, 0))
    model.animate(
        fists=Clip(2, lambda phase: fists + Pose(hand_at=(0, 0.005 * wave(phase), 0))),
        hold=Clip(2, lambda phase: hold + Pose(root_at=(0, 0.003 * wave(phase), 0))),
        draw=keys((0, hold + away), (0.25, hold, "back")),
        throw=keys((0, wound), (0.08, flung, "in"), (0.3, fists)))
    return model


def leg() -> Model:
    model = Model("breach_leg", 1200)
    thigh = model.joint("thigh", "root", (0.24, -0.72, 0.1))
    shin = model.joint("shin", "thigh", (0, -0.55, 0))
    foot = model.joint("foot", "shin", (0, -0.5, 0))
    thigh.box((0, -0.26, 0), (0.22, 0.5, 0.22), CREAM, 0.03, bottom=(0.8, 0.8))
    shin.rod((-0.11, 0, 0), (0.11, 0, 0), 0.075, IRON, sides=8)
    shin.box((0, -0.24, 0), (0.2, 0.4, 0.19), ORANGE, 0.03, bottom=(0.72, 0.72))
    shin.box((0, -0.04, 0.09), (0.14, 0.18, 0.06), CREAM, 0.016, top=(0.7, 0.6))
    shin.decal((0, -0.27, 0.087), rectangle(0.03, 0.2), CYAN_GLOW, (4, 0, 0))
    for x in (-0.1, 0.1):
        shin.rod((x, -0.12, 0), (x * 0.9, -0.5, 0), 0.016, STEEL)
    foot.rod((-0.1, 0, 0), (0.1, 0, 0), 0.06, DARK, sides=8)
    foot.box((0, -0.06, 0.08), (0.22, 0.13, 0.4), CREAM, 0.025, top=(0.8, 0.7), lean=-0.04)
    foot.box((0, -0.07, 0.25), (0.23, 0.1, 0.13), ORANGE, 0.028, top=(0.8, 0.7))
    foot.box((0, -0.135, 0.1), (0.25, 0.04, 0.47), DARK, 0.012)
    for z in (-0.08, 0.02, 0.12, 0.22, 0.3):
        foot.box((0, -0.155, z), (0.27, 0.035, 0.05), BLACK)
    for z in (0.1, 0.15):
        foot.box((0, 0.008, z), (0.15, 0.016, 0.026), YELLOW)

    down = Pose(thigh=-50, shin=70)
    chambered = Pose(thigh=(-135, 0, 0), shin=95, foot=-10)
    out = Pose(thigh=(-123, -6, 0), shin=0, foot=(36, 0, -10), thigh_at=(0, 0, 0.1))
    model.animate(kick=keys((0, down), (0.04, chambered, "out"), (0.1, out, "in"),
                            (0.22, out + Pose(thigh=2, shin=5, foot=8), "out"),
                            (0.33, chambered.but(thigh=-110)), (0.42, down)))
    return model


save(hands(), leg())
