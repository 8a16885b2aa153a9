"""What optimisers write cooks to the same model as what they were given.

The files flag_*.glb are flag() below, as packed by:
  flag_meshopt_ext.glb  gltfpack 1.3 -cc -kv -ke
  flag_meshopt_khr.glb  gltfpack 1.3 -cz -ce khr -kv -ke
  flag_draco.glb        glTF Transform 4.5's quantize() and draco()
"""

import random
import unittest
from math import cos, dist, hypot, sin
from typing import Any

from fixtures import SOURCE, Gltf, ToolCase, grid, png

PACKED = [SOURCE / f"tests/fixtures/models/flag_{name}.glb"
          for name in ("meshopt_ext", "meshopt_khr", "draco")]


def flag() -> Gltf:
    """A wavy square with colours, a texture, two bones, a morph and a clip."""
    model = Gltf()
    flat, corners = grid(17)
    slopes = [0.6 * cos(6 * x) for x, _, _ in flat]
    mesh = model.mesh(
        [(x, y, 0.1 * sin(6 * x)) for x, y, _ in flat], corners,
        NORMAL=model.accessor([(-s / hypot(s, 1), 0, 1 / hypot(s, 1)) for s in slopes]),
        TEXCOORD_0=model.accessor([(x, 1 - y) for x, y, _ in flat]),
        COLOR_0=model.accessor([(x, y, x * y, 1 - x / 2) for x, y, _ in flat]),
        JOINTS_0=model.accessor([(0, 1, 0, 0)] * len(flat), "B"),
        WEIGHTS_0=model.accessor([(0.9 - 0.8 * x, 0.1 + 0.8 * x, 0, 0) for x, _, _ in flat]))
    model.primitive().update(
        targets=[{"POSITION": model.accessor([(0, 0, x * y) for x, y, _ in flat])}],
        material=model.add("materials", alphaMode="BLEND", pbrMetallicRoughness={
            "baseColorTexture": {"index": model.texture(png(2, 2))}}))
    model.json["meshes"][0]["extras"] = {"targetNames": ["gust"]}
    tip = model.add("nodes", name="tip")
    pole = model.add("nodes", name="pole", children=[tip])
    still = [float(i % 5 == 0) for i in range(16)]
    skin = model.add("skins", joints=[pole, tip], inverseBindMatrices=model.accessor([still] * 2))
    model.add("scenes", nodes=[pole, model.add("nodes", mesh=mesh, skin=skin)])
    model.clip("wave", tip, "rotation", [0, 1], [(0, 0, 0, 1), (0, 0.6, 0, 0.8)])
    return model


def corners_of(cooked: Any) -> list[list[float]]:
    """All that each vertex of the finest level has, as one row."""
    shifts = {delta["vertex"]: delta["position"] for delta in cooked["morphs"][0]["deltas"]}
    vertices = [cooked["vertices"][i] for i in set(cooked["meshes"][0]["lods"][0])]
    return [vertex["position"] + vertex["normal"] + vertex["uv"] + vertex["color"]
            + shifts.get(vertex["index"], [0, 0, 0]) for vertex in vertices]


class Optimised(ToolCase):
    def assert_same_points(self, ours: list[list[float]], theirs: list[list[float]]) -> None:
        self.assertEqual(len(ours), len(theirs))
        self.assertLess(max(min(dist(a, b) for b in ours) for a in theirs), 0.02)

    def posed(self, model: Any) -> list[list[float]]:
        corners = self.inspect(model, "--clip", "wave", "--time", 1)["pose"]["corners"]
        return [list(corner) for corner in {(x, y, z) for x, y, z in corners}]

    def test_each_is_the_plain_file_but_for_rounding(self) -> None:
        plain, posed = corners_of(self.cooked(flag())), self.posed(flag())
        for path in PACKED:
            with self.subTest(path.name):
                cooked = self.cooked(path)
                self.assertEqual(cooked["morphs"][0]["name"], "gust")
                self.assert_same_points(corners_of(cooked), plain)
                self.assert_same_points(self.posed(path), posed)

    def test_damage_gives_a_model_or_a_message(self) -> None:
        dice = random.Random(1)
        for path in PACKED:
            whole = path.read_bytes()
            binary = whole.index(b"BIN\0") + 4
            for index in range(8):
                damaged = bytearray(whole)
                for _ in range(4 << index // 2):
                    damaged[dice.randrange(binary, len(whole))] = dice.randrange(256)
                self.write(f"in/{path.stem}{index}.glb", bytes(damaged))
        messages = self.swarf("cook", "in", "-o", "out", "--quiet", status=1).stderr
        self.assertNotIn("crashed", messages)
        for words in ("damaged meshopt data", "damaged Draco data"):
            self.assertIn(words, messages)


if __name__ == "__main__":
    unittest.main()
