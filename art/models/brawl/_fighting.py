"""Poses and clips that every brawler shares. Strikes take their timing from the game's moves."""

import json
from pathlib import Path

from kit import clips
from kit.model import Model
from kit.pose import Clip, Pose, Value, keys, wave

MOVES = json.loads((Path(__file__).resolve().parents[3] / "content/brawl/moves.json")
                   .read_text())["moves"]
GUARD: dict[str, Value] = {
    "hips_at": (0, -0.08, 0), "spine": (9, -14, 0), "head": (-6, 14, 0),
    "upper_arm_L": (-42, 0, 14), "forearm_L": -88, "upper_arm_R": (-18, 12, -16), "forearm_R": -112,
    "foot_L_to": (0.05, 0, 0.16), "foot_R_to": (-0.07, 0, -0.16), "foot_L": (0, 5, 0),
    "foot_R": (0, -25, 0)}
AIRBORNE: dict[str, Value] = {"foot_ik": 0, "foot_L": 20, "foot_R": 20}


def fighting(**changes: Value) -> Pose:
    """The guard, with some channels replaced."""
    return Pose(**{**GUARD, **changes})


def flying(**changes: Value) -> Pose:
    return fighting(**{**AIRBORNE, **changes})


def twisted(lean: float, twist: float, **changes: Value) -> Pose:
    """The chest leans and turns while the eyes stay on the opponent."""
    return fighting(spine=(lean, twist, 0), head=(-lean * 0.7, -twist * 0.85, 0), **changes)


STANCE = fighting()
CROSS = twisted(16, 52, hips_at=(0, -0.13, 0.2), upper_arm_R=(-102, -42, -10), forearm_R=-3,
                hand_R_size=1.45, upper_arm_L=(20, 0, 25), forearm_L=-110,
                foot_L_to=(0.05, 0, 0.34), foot_R_to=(-0.05, 0.05, -0.2), foot_R=(35, 0, 0))
COCKED = twisted(-8, -62, hips_at=(0, -0.13, -0.13), upper_arm_R=(25, 0, -78), forearm_R=-105,
                 hand_R_size=1.25, upper_arm_L=(-85, 45, 0), forearm_L=-25)
OVERHEAD = twisted(-22, 0, hips_at=(0, -0.02, -0.08), upper_arm_L=(-165, 0, 12), forearm_L=-40,
                   upper_arm_R=(-165, 0, -12), forearm_R=-40, hand_size=1.25)
HAMMERED = twisted(52, 0, hips_at=(0, -0.26, 0.1), upper_arm_L=(-92, -14, 0), forearm_L=-6,
                   upper_arm_R=(-92, 14, 0), forearm_R=-6, hand_size=1.45,
                   foot_L_to=(0.14, 0, 0.2), foot_R_to=(-0.14, 0, -0.2))
SQUAT = twisted(28, -10, hips_at=(0, -0.27, -0.06), upper_arm_L=(30, 0, 25), forearm_L=-60,
                upper_arm_R=(35, 0, -25), forearm_R=-60)
FLYING_KICK = flying(hips_at=(0, 0.3, 0.15), hips=(-42, 25, 0), spine=(22, -15, 0), head=14,
                     thigh_R=(-58, -20, 0), shin_R=2, foot_R=-15, foot_R_size=1.35, thigh_L=-45,
                     shin_L=120, upper_arm_R=(45, 0, -45), forearm_R=-25, upper_arm_L=(-40, 0, 55))
SHIELDED = twisted(16, 0, hips_at=(0, -0.14, -0.05), upper_arm_L=(-78, -22, 8), forearm_L=-98,
                   upper_arm_R=(-78, 22, -8), forearm_R=-98, forearm_size=1.15)
HOISTED = twisted(-6, -22, upper_arm_R=(-10, 0, -158), forearm_R=-18, upper_arm_L=(-50, 10, 25))


def strike(move: str, wound: Pose, contact: Pose, through: Pose | None = None) -> Clip:
    """Winds up, strains, lands as the move turns active, follows through and recovers."""
    start, end, seconds = (MOVES[move][key] for key in ("start", "end", "seconds"))
    launch = max(start - 0.07, start * 0.6)
    through = through or contact * 1.1 + STANCE * -0.1
    return keys((0, STANCE), (launch * 0.6, wound, "out"), (launch, wound * 1.08 + STANCE * -0.08),
                (start + 0.015, contact, "in"), (end, through, "out"),
                (end + (seconds - end) * 0.35, through * 0.9 + STANCE * 0.1), (seconds, STANCE))


def bounce(phase: float) -> Pose:
    return STANCE + Pose(hips_at=(0.015 * wave(phase), 0.025 * wave(phase * 2), 0),
                         spine=(2 * wave(phase * 2, -0.1), 4 * wave(phase), 0),
                         forearm=6 * wave(phase * 2, -0.2), head=2 * wave(phase * 2, -0.25))


def floored(robot: Model) -> Clip:
    """Is lifted off its feet, turns over in the air and lands on its back."""
    down = clips.lying(robot)
    launched = Pose(foot_ik=0, hips=-55, hips_at=(0, 0.55, 0), spine=-25, head=-30, thigh=-10,
                    shin=45, upper_arm=(-60, 0, 55), forearm=-20)
    falling = Pose(foot_ik=0, hips=-105, hips_at=(0, 0.45, 0), spine=18, head=22, thigh_L=-55,
                   thigh_R=-25, shin=35, upper_arm=(-85, 0, 40), forearm=-30)
    return keys((0, reeling(1)), (0.16, launched, "out"), (0.3, falling, "linear"),
                (0.46, down, "in"), (0.56, down + Pose(thigh=-40, head=20, upper_arm=-30), "out"),
                (0.7, down, "in"))


def reeling(side: int) -> Pose:
    return fighting(hips_at=(0, -0.1, -0.12), spine=(-26, 28 * side, 8 * side),
                    head=(-26, 32 * side, 0), upper_arm_L=(-30, 0, 55), forearm_L=-45,
                    upper_arm_R=(-25, 0, -55), forearm_R=-45)


def shared_clips(robot: Model) -> dict[str, Clip]:
    """The rules know these lengths: see the constants in game/modes/brawl/rules/fighter.h."""
    stoop = twisted(55, 25, hips_at=(0, -0.24, 0), upper_arm_R=(-85, -15, 0), forearm_R=-10)
    thrown = twisted(26, 45, hips_at=(0, -0.13, 0.15), upper_arm_R=(-125, -35, 0), forearm_R=-5,
                     upper_arm_L=(30, 0, 30))
    flinches = {name: keys((0, reeling(side) * 0.7 + STANCE * 0.3), (0.07, reeling(side), "out"),
                           (0.24, reeling(side) * 0.6 + SQUAT * 0.4), (0.45, STANCE))
                for name, side in (("flinch_left", 1), ("flinch_right", -1))}
    return {
        "idle": Clip(0.9, bounce),
        "run": clips.gait(robot, fighting(spine=6, head=-4, upper_arm_L=(0, 0, 14), forearm_L=-60,
                                          upper_arm_R=(0, 0, -14), forearm_R=-60), 5, 0.5),
        "block": keys((0, STANCE), (0.06, SHIELDED, "out"), (0.3, SHIELDED + Pose(spine=3))),
        "pick_up": keys((0, STANCE), (0.15, stoop, "out"), (0.36, HOISTED, "back")),
        "carry": Clip(0.5, lambda phase: HOISTED + Pose(forearm_R=4 * wave(phase))),
        "throw": keys((0, HOISTED), (0.13, HOISTED + Pose(spine=(-16, -30, 0), forearm_R=-45)),
                      (0.2, thrown, "in"), (0.28, thrown + Pose(spine=8, upper_arm_R=50), "out"),
                      (0.46, STANCE)),
        "fall": floored(robot),
        "get_up": clips.getup(robot, STANCE, 0.5),
        **flinches}
