"""A model: rigid parts on a skeleton, and its clips."""

from contextlib import contextmanager
from dataclasses import replace
from typing import Callable, Iterator

from mathutils import Matrix, Vector

from kit.finish import GLOSS, WORN, Finish
from kit.parts import MIRROR, ZERO, Face, Parts, Point
from kit.pose import Clip, Pose, rotation
from kit.rig import Joint, Limb, Rig, Transforms

SUNKEN_SHARE = 0.04  # Of a lying model's corners, so that it does not balance on a spike.


class Model:
    """A model with no joints but its root is exported as a plain mesh. Saving one that has more
    triangles than its `budget` fails."""

    def __init__(self, name: str, budget: int = 2000, finish: Finish = GLOSS) -> None:
        self.name = name
        self.budget = budget
        self.finish = finish
        self.faces: list[Face] = []
        self.clips: dict[str, Clip] = {}
        self.morphs: dict[str, tuple[str, Callable[[Vector], Vector]]] = {}
        self.colliders: list[tuple[str, Matrix, Vector]] = []
        self.rig = Rig()
        self.joint("root", "", ZERO)

    def joint(self, name: str, parent: str, offset: Point, turn: Point = ZERO) -> Parts:
        """Adds a joint at an offset from its parent. `turn` is for sockets only."""
        origin = self.rig.joints[parent].at if parent else Vector()
        self.rig.joints[name] = Joint(parent, origin + Vector(offset), rotation(turn))
        return self.on(name)

    def pair(self, name: str, parent: str, offset: Point) -> Parts:
        """Adds NAME.L at the offset and NAME.R opposite it."""
        for side, sign in ((".L", 1), (".R", -1)):
            above = parent if parent in self.rig.joints else parent + side
            self.joint(name + side, above, (offset[0] * sign, offset[1], offset[2]))
        return self.both(name)

    def limb(self, tip: str, bend: Point, planted: bool = True) -> None:
        """Lets poses place `tip` (or a pair of tips) by bending the two joints above it."""
        for name, side in self.rig.sides(tip):
            self.rig.limbs[name] = Limb(Vector((bend[0] * side, bend[1], bend[2])), planted)

    def on(self, joint: str = "root") -> Parts:
        return Parts(self.faces, [(joint, Matrix.Translation(self.rig.joints[joint].at))])

    def both(self, joint: str = "root") -> Parts:
        """Parts given for the left are mirrored to the right, on a pair or on one joint."""
        sides = self.rig.sides(joint)
        left, right = self.on(sides[0][0]).places[0], self.on(sides[-1][0]).places[0]
        return Parts(self.faces, [left, (right[0], right[1] @ MIRROR)])

    @contextmanager
    def part(self, name: str) -> Iterator[None]:
        """Makes what is added inside the `with` an object that rules can show and hide."""
        first = len(self.faces)
        yield
        for face in self.faces[first:]:
            face.part = name

    def collider(self, joint: str, at: Point, size: Point, turn: Point = ZERO) -> None:
        """Adds an unseen box that follows a joint, centred at an offset from it."""
        place = Matrix.LocRotScale(self.rig.joints[joint].at + Vector(at), rotation(turn), None)
        self.colliders.append((joint, place, Vector(size)))

    def morph(self, name: str, joint: str, shape: Callable[[Vector], Vector]) -> None:
        """Adds a morph target. `shape` moves each corner of a joint's parts, measured from it."""
        self.morphs[name] = (joint, shape)

    def animate(self, **clips: Clip) -> None:
        self.clips.update(clips)

    def finish_of(self, face: Face) -> Finish:
        """Glossy paint has worn off the bevels."""
        return face.finish or (WORN if face.is_bevel and self.finish == GLOSS else self.finish)

    def triangles(self) -> int:
        return sum(len(face.corners) - 2 for face in self.faces)

    def solve(self, pose: Pose) -> Transforms:
        channels = pose.channels(self.rig.expand)
        local = self.rig.solve(channels)
        settle = channels.get("floor", Vector()).x
        if settle > 0:
            heights = sorted(corner.y for face in self.posed(local) for corner in face.corners)
            lowest = heights[int(len(heights) * SUNKEN_SHARE)]
            body = f"{list(self.rig.joints)[1]}:at"
            channels[body] = channels.get(body, Vector()) - Vector((0, lowest * settle, 0))
            local = self.rig.solve(channels)
        local["root"] = Matrix.Translation(channels.get("travel", Vector())) @ local["root"]
        return local

    def posed(self, local: Transforms) -> list[Face]:
        skin = {name: matrix @ self.rig.rest(name).inverted()
                for name, matrix in self.rig.place(local).items()}
        return [replace(face, corners=[skin[face.joint] @ corner for corner in face.corners])
                for face in self.faces]


def humanoid(name: str, budget: int = 2000, *, ankle: float = 0.13, shin: float = 0.3,
             thigh: float = 0.3, stance: float = 0.14, waist: float = 0.08,
             shoulder: Point = (0.3, 0.34, 0), neck: Point = (0, 0.42, 0),
             upper_arm: float = 0.24, forearm: float = 0.26, grip: float = 0.07) -> Model:
    """The shared skeleton, limbs hanging straight. Numbers are lengths, `stance` is half the gap
    between the legs, and `shoulder` and `neck` are offsets from the spine joint."""
    model = Model(name, budget)
    model.joint("hips", "root", (0, ankle + shin + thigh, 0))
    model.joint("spine", "hips", (0, waist, 0))
    model.joint("head", "spine", neck)
    model.pair("upper_arm", "spine", shoulder)
    model.pair("forearm", "upper_arm", (0, -upper_arm, 0))
    model.pair("hand", "forearm", (0, -forearm, 0))
    model.joint("grip.R", "hand.R", (0, -grip, 0), turn=(90, 0, 0))
    model.pair("thigh", "hips", (stance, 0, 0))
    model.pair("shin", "thigh", (0, -thigh, 0))
    model.pair("foot", "shin", (0, -shin, 0))
    model.limb("foot", bend=(0.1, 0, 1))
    model.limb("hand", bend=(0.5, -0.6, -1), planted=False)
    return model
