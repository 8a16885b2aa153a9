"""Poses and clips. A pose is a set of channels, each three numbers:

    spine=(pitch, yaw, roll)  degrees; a lone number is pitch. Positive pitch tips a head forward
                              and swings a hanging limb back; yaw turns left; roll lifts a left arm
    hips_at=(x, y, z)         offset from rest, in the parent's space
    shell_size=1.2            scale, one number or three
    foot_L_to=(x, y, z)       where a limb's tip goes, from its rest position, in the model's space;
                              the tip's own rotation is then in the model's space too
    foot_L_ik=0               how far the limb obeys that; feet do unless told otherwise
    floor=1                   how far the body is moved so that it lies on the floor
    travel=(x, y, z)          moves the whole pose, feet and all: root motion

`_L` and `_R` stand for `.L` and `.R`. A paired joint named without a side sets both, mirrored.
"""

import math
from dataclasses import dataclass
from typing import Callable, Sequence

from mathutils import Euler, Quaternion, Vector

Value = float | Sequence[float]
EASES: dict[str, Callable[[float], float]] = {
    "smooth": lambda t: t * t * (3 - 2 * t),
    "linear": lambda t: t,
    "in": lambda t: t * t,  # Arrives at full speed: a blow.
    "out": lambda t: 1 - (1 - t) ** 3,  # Leaves at full speed: a recoil.
    "back": lambda t: 1 + 2.7 * (t - 1) ** 3 + 1.7 * (t - 1) ** 2,  # Overshoots, then settles.
}
Channels = dict[str, Vector]


def rotation(degrees: Sequence[float]) -> Quaternion:
    """Roll, then pitch, then yaw."""
    return Euler([math.radians(angle) for angle in degrees], "ZXY").to_quaternion()


def wave(phase: float, offset: float = 0) -> float:
    """A sine whose period is 1."""
    return math.sin(math.tau * (phase + offset))


class Pose:
    """A weighted sum of channel sets: `a + b` layers two poses, `a * 0.5` weakens one, and
    `a.but(...)` replaces channels. Every channel is stored as its difference from rest."""

    def __init__(self, **values: Value) -> None:
        self.layers: list[tuple[float, dict[str, Value]]] = [(1, values)]

    @staticmethod
    def of(layers: list[tuple[float, dict[str, Value]]]) -> "Pose":
        pose = Pose()
        pose.layers = layers
        return pose

    def __add__(self, other: "Pose") -> "Pose":
        return Pose.of(self.layers + other.layers)

    def __mul__(self, factor: float) -> "Pose":
        return Pose.of([(weight * factor, values) for weight, values in self.layers])

    def but(self, **values: Value) -> "Pose":
        kept = [(weight, {name: value for name, value in old.items() if name not in values})
                for weight, old in self.layers]
        return Pose.of(kept) + Pose(**values)

    def channels(self, expand: Callable[[dict[str, Value]], Channels]) -> Channels:
        """The sum of the layers, once a rig has said what each one's names mean."""
        total: Channels = {}
        for weight, values in self.layers:
            for name, value in expand(values).items():
                total[name] = total.get(name, Vector()) + value * weight
        return total


@dataclass
class Clip:
    """`at` takes the phase, from 0 to 1. A looping clip ends on its first pose."""

    seconds: float
    at: Callable[[float], Pose]

    def plus(self, layer: Callable[[float], Pose]) -> "Clip":
        """This clip with another motion added, such as a spinning rotor."""
        return Clip(self.seconds, lambda phase: self.at(phase) + layer(phase))


def keys(*frames: tuple[float, Pose] | tuple[float, Pose, str]) -> Clip:
    """A clip through (seconds, pose) keys. A third item names the ease into that key."""
    seconds = frames[-1][0]

    def at(phase: float) -> Pose:
        time = phase * seconds
        before, after = next(pair for pair in zip(frames, frames[1:]) if time <= pair[1][0])
        ease = EASES[after[-1] if isinstance(after[-1], str) else "smooth"]
        blend = ease((time - before[0]) / (after[0] - before[0]))
        return before[1] * (1 - blend) + after[1] * blend

    return Clip(seconds, at)
