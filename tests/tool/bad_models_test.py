"""A bad model ends in a message that names the file and the cause."""

import random
import unittest
from math import nan

from fixtures import SOURCE, TRIANGLE, Gltf, ToolCase


def triangle() -> Gltf:
    model = Gltf()
    model.add("nodes", name="Thing", mesh=model.mesh(TRIANGLE, [0, 1, 2]))
    return model


class BadModels(ToolCase):
    def test_awkward_files(self) -> None:
        for name, cause in (("accessor-count-too-large", "accessors[0] has a count"),
                            ("node-cycle", "cycle"), ("nodes-20000-deep", "too deep")):
            self.assert_refused(self.public(f"awkward/{name}.glb"), cause)

    def test_files_that_are_no_models(self) -> None:
        whole = (SOURCE / "content/models/bomb.glb").read_bytes()
        self.assert_refused(self.folder / "absent.glb", "no such file")
        self.assert_refused(self.write("a.blend", "BLENDER"), "export it")
        self.assert_refused(self.write("a.fbx", ""), "is empty")
        self.assert_refused(self.write("b.fbx", "just words, and no model"), "cannot be imported")
        self.assert_refused(self.write("a.obj", "# a remark, and nothing more\n"), "no triangles")
        self.assert_refused(self.write("a.glb", whole[:len(whole) // 2]), "cut short")
        self.assert_refused(self.write("b.glb", "version https://git-lfs.github.com/spec"), "LFS")
        self.assert_refused(self.write("a.gltf", '{"asset":\n {,}}'), "line 2")

    def test_bad_numbers(self) -> None:
        model = Gltf()
        model.add("nodes", mesh=model.mesh([(0, 0, 0), (nan, 0, 0), (0, 1, 0)]))
        self.assert_refused(model, "vertex 1 of mesh")
        model = Gltf()
        model.add("nodes", mesh=model.mesh(TRIANGLE, [0, 1, 7]))
        self.assert_refused(model, "uses vertex 7")
        model = triangle()
        model.json["accessors"][0]["count"] = 4
        self.assert_refused(model, "accessors[0] has 4 items")
        model = triangle()
        model.json["nodes"][0]["scale"] = [1e300, 1, 1]
        self.assert_refused(model, 'node "Thing"')

    def test_bad_clips(self) -> None:
        for times, height, cause in (([1, 0], 1, "back in time"), ([0, 1], nan, "not finite"),
                                     ([0, 1e7], 1, "an hour")):
            model = triangle()
            model.clip("walk", 0, "translation", times, [(0, 0, 0), (0, height, 0)])
            self.assert_refused(model, cause)

    def test_bad_references(self) -> None:
        model = triangle()
        model.json["nodes"][0]["mesh"] = 5
        self.assert_refused(model, "meshes[5]")
        model = triangle()
        model.json["buffers"] = [{"uri": "gone.bin", "byteLength": 1}]
        self.assert_refused(model, "gone.bin")
        model = triangle()
        model.json["nodes"][0]["extras"] = {"collider": "spere"}
        self.assert_refused(model, 'the nearest is "sphere"')

    def test_limits(self) -> None:
        model = triangle()
        model.json["nodes"][0]["skin"] = model.add(
            "skins", joints=[model.add("nodes") for _ in range(1025)])
        self.assert_refused(model, "1025 joints; the limit is 1024")
        model = Gltf()
        mesh = model.mesh(TRIANGLE, [0, 1, 2] * 1000)
        for _ in range(2001):
            model.add("nodes", mesh=mesh)
        self.assert_refused(model, "2001000 triangles; the limit is 2000000")

    def test_an_importer_past_its_time_or_memory_is_ended(self) -> None:
        path = SOURCE / "content/models/spider.glb"
        for option, value, cause in (("--time-limit", 0.001, "0.001 s"),
                                     ("--memory-limit", 1, "1 MB")):
            result = self.swarf("cook", path, "-o", "out", option, value, status=1)
            self.assertIn(f"the limit of {cause}", result.stderr)

    def test_a_crash_of_the_importer_spares_the_other_files(self) -> None:
        self.write("in/a.fbx", "FBXHeaderExtension: {\n" + "Deep: {\n" * 400000)
        self.write("in/b.gltf", triangle())
        result = self.swarf("cook", "in", "-o", "out", status=1)
        self.assertRegex(result.stderr, "a.fbx: (the importer crashed|cannot be imported)")
        self.assertTrue((self.folder / "out/b.model").exists())

    def test_damage_to_blend_shapes_gives_a_valid_model_or_a_message(self) -> None:
        whole = self.public("materials/maya_blend_shape_cube_7700_binary.fbx").read_bytes()
        shapes = whole.index(b"TopH")
        dice = random.Random(1)
        for index in range(16):
            damaged = bytearray(whole)
            for _ in range(1 + index):
                damaged[shapes + dice.randrange(-64, 1024)] = dice.randrange(256)
            self.write(f"in/{index}.fbx", bytes(damaged))
        messages = self.swarf("cook", "in", "-o", "out", "--quiet", status=1).stderr
        for index in range(16):
            cooked = self.folder / f"out/{index}.model"
            self.assertTrue(cooked.exists() or f"in/{index}.fbx: " in messages)
        self.assertNotIn("crashed", messages)

    def test_damage_gives_a_valid_model_or_a_message(self) -> None:
        whole = (SOURCE / "content/models/bomb.glb").read_bytes()
        dice = random.Random(1)
        for index in range(24):
            damaged = bytearray(whole)
            for _ in range(1 + index):
                at = dice.randrange(len(whole))
                damaged[at] = dice.choice(b"0123456789" if whole[at:at + 1].isdigit() else whole)
            self.write(f"in/{index}.glb", bytes(damaged))
        messages = self.swarf("cook", "in", "-o", "out", "--quiet", status=1).stderr
        self.assertNotIn("crashed", messages)
        for index in range(24):
            cooked = self.folder / f"out/{index}.model"
            self.assertTrue(cooked.exists() or f"in/{index}.glb: " in messages)


if __name__ == "__main__":
    unittest.main()
