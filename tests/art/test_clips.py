"""Plays the committed models' clips and checks what the game relies on."""

import json
import math
import struct
import unittest
from pathlib import Path

MODELS = Path(__file__).resolve().parents[2] / "content" / "models"
FRAME_RATE = 60
Numbers = tuple[float, ...]
FEET = ["foot.L", "foot.R"]
GAITS = [("player", "run", FEET, (0, 7)), ("player", "run_back", FEET, (0, -7)),
         ("player", "strafe_left", FEET, (7, 0)), ("player", "strafe_right", FEET, (-7, 0)),
         ("melee", "run", FEET, (0, 4)), ("bomb", "run", FEET, (0, 4.5)),
         ("spider", "walk", [f"leg{leg}_foot" for leg in range(8)], (0, 3))]
LOOPS = {"idle", "run", "run_back", "strafe_left", "strafe_right", "walk", "fly", "fall", "aim",
         "tumble"}


def cross(a: Numbers, b: Numbers) -> Numbers:
    return tuple(a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3))


def rotate(turn: Numbers, point: Numbers) -> Numbers:
    once = cross(turn[:3], point)
    twice = cross(turn[:3], once)
    return tuple(point[i] + 2 * (turn[3] * once[i] + twice[i]) for i in range(3))


class Animation:
    """One clip of a .glb whose tracks are constant or have a key on every frame."""

    def __init__(self, model: str, clip: str) -> None:
        data = (MODELS / f"{model}.glb").read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        document = json.loads(data[20:20 + length])
        self.nodes = {node["name"]: index for index, node in enumerate(document["nodes"])}
        self.parents = {child: index for index, node in enumerate(document["nodes"])
                        for child in node.get("children", [])}
        self.clips = {each["name"]: each for each in document["animations"]}
        self.tracks: dict[tuple[int, str], list[Numbers]] = {}
        for channel in self.clips[clip]["channels"]:
            sampler = self.clips[clip]["samplers"][channel["sampler"]]
            accessor = document["accessors"][sampler["output"]]
            view = document["bufferViews"][accessor["bufferView"]]
            start = 28 + length + view["byteOffset"]
            keys = struct.iter_unpack(f"<{accessor['type'][-1]}f",
                                      data[start:start + view["byteLength"]])
            self.tracks[channel["target"]["node"], channel["target"]["path"]] = list(keys)
        self.frames = max(len(track) for track in self.tracks.values())

    def place(self, joint: str, frame: int, point: Numbers = (0, 0, 0)) -> Numbers:
        node = self.nodes[joint]
        while (node, "rotation") in self.tracks:
            scale, turn, offset = (track[min(frame, len(track) - 1)] for track in (
                self.tracks[node, path] for path in ("scale", "rotation", "translation")))
            point = rotate(turn, tuple(a * b for a, b in zip(point, scale)))
            point = tuple(a + b for a, b in zip(point, offset))
            node = self.parents[node]
        return point


class Clips(unittest.TestCase):
    def test_planted_feet_keep_pace_with_the_ground(self) -> None:
        for model, name, feet, velocity in GAITS:
            clip = Animation(model, name)
            for foot in feet:
                with self.subTest(model=model, clip=name, foot=foot):
                    floor = Animation(model, "idle").place(foot, 0)[1]
                    path = [clip.place(foot, frame) for frame in range(clip.frames)]
                    planted = [(a, b) for a, b in zip(path, path[1:])
                               if max(abs(a[1] - floor), abs(b[1] - floor)) < 0.002]
                    self.assertGreaterEqual(len(planted), 3)
                    for a, b in planted:
                        pace = ((a[0] - b[0]) * FRAME_RATE, (a[2] - b[2]) * FRAME_RATE)
                        self.assertLess(math.dist(pace, velocity), 0.1)

    def test_loops_end_where_they_begin(self) -> None:
        for model in ("player", "melee", "bomb", "spider", "sniper", "chaingun", "rocket"):
            first = "fly" if model in ("sniper", "chaingun", "rocket") else "idle"
            for name in sorted(LOOPS & set(Animation(model, first).clips)):
                clip = Animation(model, name)
                for joint in clip.nodes:
                    ends = [clip.place(joint, frame, (1, 1, 1)) for frame in (0, clip.frames - 1)]
                    self.assertLess(math.dist(*ends), 0.005, (model, name, joint))

    def test_the_aimed_gun_is_level_and_upright(self) -> None:
        clip = Animation("player", "aim")
        for frame in range(0, clip.frames, 10):
            grip = clip.place("grip.R", frame)
            for axis in ((0, 0, 1), (0, 1, 0)):
                expected = [a + b for a, b in zip(grip, axis)]
                self.assertLess(math.dist(clip.place("grip.R", frame, axis), expected), 0.01)


if __name__ == "__main__":
    unittest.main()
