"""Skeletons, and what turns a pose into joint transforms. Joints rest unrotated, so a pose's axes
are the model's; only a socket such as grip.R has a turn of its own."""

import math
from dataclasses import dataclass

from mathutils import Matrix, Quaternion, Vector

from kit.pose import Channels, Value, rotation

KINDS = ("at", "size", "to", "ik")
ONE = Vector((1, 1, 1))
Transforms = dict[str, Matrix]


@dataclass
class Joint:
    parent: str
    at: Vector  # In the model's space.
    turn: Quaternion


@dataclass
class Limb:
    """Two bones that end in the joint under which the limb is filed."""

    bend: Vector  # The way the knee or elbow points.
    planted: bool


def frame(along: Vector, hinge: Vector) -> Quaternion:
    along = along.normalized()
    third = along.cross(hinge).normalized()
    return Matrix((along, third.cross(along), third)).transposed().to_quaternion()


class Rig:
    def __init__(self) -> None:
        self.joints: dict[str, Joint] = {}  # Parents come first.
        self.limbs: dict[str, Limb] = {}

    def expand(self, values: dict[str, Value]) -> Channels:
        """Turns a pose's keywords into differences from rest, named JOINT:KIND."""
        channels: Channels = {}
        for keyword, value in sorted(values.items(), key=lambda item: len(item[0])):
            name, _, kind = keyword.rpartition("_")
            if kind not in KINDS:
                name, kind = keyword, "turn"
            if isinstance(value, (int, float)):
                value = (value, value, value) if kind == "size" else (value, 0, 0)
            if keyword in ("floor", "travel"):
                channels[keyword] = Vector(value)
                continue
            for joint, side in self.sides(name):
                flip = {"turn": (1, side, side), "at": (side, 1, 1), "to": (side, 1, 1)}
                vector = Vector(value) * Vector(flip.get(kind, ONE))
                if kind == "size":
                    vector -= ONE
                elif kind == "ik":
                    vector.x -= self.limbs[joint].planted
                elif kind == "to" and not self.limbs[joint].planted:
                    channels.setdefault(f"{joint}:ik", Vector((1, 0, 0)))
                channels[f"{joint}:{kind}"] = vector
        return channels

    def sides(self, name: str) -> list[tuple[str, int]]:
        """The joints that a name means, each with -1 if it is the mirrored one."""
        if name.endswith(("_L", "_R")):
            name = f"{name[:-2]}.{name[-1]}"
        if name in self.joints:
            return [(name, 1)]
        if f"{name}.L" in self.joints:
            return [(f"{name}.L", 1), (f"{name}.R", -1)]
        raise KeyError(f"no joint is called {name}; there are {', '.join(self.joints)}")

    def rest(self, name: str) -> Matrix:
        return Matrix.LocRotScale(self.joints[name].at, self.joints[name].turn, None)

    def place(self, local: Transforms) -> Transforms:
        """Every joint in the model's space, from each one's movement away from rest."""
        world: Transforms = {}
        for name, joint in self.joints.items():
            above = Matrix()
            if joint.parent:
                above = world[joint.parent] @ self.rest(joint.parent).inverted()
            world[name] = above @ self.rest(name) @ local[name]
        return world

    def solve(self, channels: Channels) -> Transforms:
        """Each joint's movement away from rest, with the limbs on their targets."""
        def get(name: str, kind: str) -> Vector:
            return channels.get(f"{name}:{kind}", Vector())

        local = {name: Matrix.LocRotScale(get(name, "at"), rotation(get(name, "turn")),
                                          ONE + get(name, "size")) for name in self.joints}
        world = self.place(local)
        for tip, limb in self.limbs.items():
            weight = min(1.0, limb.planted + get(tip, "ik").x)
            if weight <= 0:
                continue
            target = self.joints[tip].at + get(tip, "to")
            for name, turn in self.reach(tip, target, get(tip, "turn"), world).items():
                at, free, size = local[name].decompose()
                local[name] = Matrix.LocRotScale(at, free.slerp(turn, weight), size)
        return local

    def reach(self, tip: str, target: Vector, tip_turn: Vector,
              world: Transforms) -> dict[str, Quaternion]:
        """Two-bone IK: the local rotations that bring `tip` as near to `target` as it gets."""
        lower = self.joints[tip].parent
        upper = self.joints[lower].parent
        first = self.joints[lower].at - self.joints[upper].at
        second = self.joints[tip].at - self.joints[lower].at
        above = world[self.joints[upper].parent].to_quaternion()
        limb = self.limbs[tip]
        # A knee follows its foot's heading; an elbow follows the chest.
        bend = (rotation((0, tip_turn.y, 0)) if limb.planted else above) @ limb.bend
        span = target - world[upper].translation
        along = span.normalized()
        distance = max(abs(first.length - second.length) + 1e-3,
                       min(span.length, (first.length + second.length) * 0.999))
        ahead = (first.length_squared - second.length_squared + distance ** 2) / (2 * distance)
        hinge = along.cross(bend).normalized()
        aside = math.sqrt(max(0, first.length_squared - ahead ** 2))
        knee = along * ahead + hinge.cross(along) * aside
        rest_hinge = (first + second).cross(limb.bend)
        upper_turn = frame(knee, hinge) @ frame(first, rest_hinge).inverted()
        lower_turn = frame(along * distance - knee, hinge) @ frame(second, rest_hinge).inverted()
        return {upper: above.inverted() @ upper_turn,
                lower: upper_turn.inverted() @ lower_turn,
                tip: lower_turn.inverted() @ rotation(tip_turn)}
