"""The commands: cook, check and view."""

import os
import shutil
import unittest

from fixtures import SOURCE, Gltf, ToolCase, png

OBJ = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


class Usage(ToolCase):
    def test_every_command_has_help_and_refuses_nonsense(self) -> None:
        for command in ("cook", "inspect", "view", "check"):
            self.assertIn(command, self.swarf("--help").stdout)
            self.assertIn(f"usage: swarf {command}", self.swarf(command, "--help").stdout)
            self.assertEqual(self.swarf(command, "--version").stdout,
                             self.swarf("--version").stdout)
            for wrong in ([], ["a", "--nonsense"]):
                self.assertEqual(self.swarf(command, *wrong, status=2).stderr.count("\n"), 1)
        self.assertIn("'cook'", self.swarf("cok", status=2).stderr)


class Cook(ToolCase):
    def cook(self) -> str:
        return self.swarf("cook", "in", "-o", "out").stdout

    def test_only_what_changed_is_done_again(self) -> None:
        self.write("in/things/a.obj", OBJ)
        self.write("in/things/a.mtl", "newmtl a\nmap_Kd skin.png\n")
        self.write("in/rules.json", "{}")
        self.assertIn("1 cooked, 2 copied, 0 up to date", self.cook())
        self.assertIn("0 cooked, 0 copied, 3 up to date", self.cook())
        self.write("in/things/skin.png", png(2, 2))
        self.assertIn("1 cooked, 1 copied, 2 up to date", self.cook())
        (self.folder / "out/rules.json").unlink()
        self.assertIn("0 cooked, 1 copied", self.cook())
        self.assertEqual(self.inspect(self.folder / "out/things/a.model")["triangles"], 1)

    def test_only_its_own_orphans_are_removed(self) -> None:
        source = self.write("in/old.json", "{}")
        self.write("out/mine.txt", "not cooked")
        self.write("other/kept.json", "{}")
        self.swarf("cook", "in", "other", "-o", "out")
        source.unlink()
        self.assertIn("1 removed", self.cook())
        self.assertEqual(sorted(path.name for path in self.folder.glob("out/[a-z]*")),
                         ["kept.json", "mine.txt"])

    def test_a_users_own_file_is_neither_replaced_nor_removed(self) -> None:
        mine = {"rules.json": "[1]", "a.model": "a plane", "same.json": "{}"}
        for name, text in mine.items():
            self.write("out/" + name, text)
        for name, text in (("rules.json", "{}"), ("a.obj", OBJ), ("same.json", "{}"), ("b", "")):
            self.write("in/" + name, text)
        for options in ((), ("--force",)):
            messages = self.swarf("cook", "in", "-o", "out", *options, status=1).stderr
            self.assertIn("out/rules.json: was not made by cooking", messages)
            self.assertIn("out/a.model: was not made by cooking", messages)
            self.assertNotIn("same.json", messages)
        shutil.rmtree(self.folder / "in")
        (self.folder / "in").mkdir()
        self.assertIn("1 removed", self.cook())
        self.assertEqual({path.name: path.read_text() for path in self.folder.glob("out/[a-z]*")},
                         mine)

    def check_that_edits_stay(self, as_version_1: bool) -> None:
        names = ("edited", "changed", "edited_orphan", "orphan")
        for name in names:
            self.write("in/" + name, "old")
        self.write("in/a.obj", OBJ)
        self.cook()
        for stamp in self.folder.glob("out/.stamps/*") if as_version_1 else ():
            stamp.write_text("3\n" + stamp.read_text().splitlines()[1] + "\n")
        for name in ("edited", "edited_orphan"):
            path = self.write("out/" + name, "own")
            os.utime(path, (0, path.stat().st_mtime + 1))
        self.write("in/edited", "newer")
        self.write("in/changed", "newer")
        self.write("in/a.obj", OBJ + "f 3 2 1\n")
        (self.folder / "in/edited_orphan").unlink()
        (self.folder / "in/orphan").unlink()
        result = self.swarf("cook", "in", "-o", "out", status=1)
        self.assertIn("1 cooked, 1 copied, 0 up to date, 1 removed, 1 failed", result.stdout)
        for name in ("edited", "edited_orphan"):
            self.assertIn(f"out/{name}: has been changed since it was cooked", result.stderr)
            self.assertEqual((self.folder / "out" / name).read_text(), "own")
        self.assertEqual((self.folder / "out/changed").read_text(), "newer")
        (self.folder / "out/edited").unlink()
        self.assertIn("1 copied, 2 up to date, 0 removed, 0 failed", self.cook())

    def test_an_output_that_was_edited_is_the_users(self) -> None:
        self.check_that_edits_stay(as_version_1=False)

    def test_so_it_is_in_a_folder_that_version_1_cooked(self) -> None:
        self.check_that_edits_stay(as_version_1=True)

    def test_a_later_folder_overlays_in_any_letter_case(self) -> None:
        self.write("in/ui/a.json", "1")
        self.write("mod/UI/A.json", "2")
        self.swarf("cook", "in", "mod", "-o", "out")
        self.assertEqual([path.read_text() for path in self.folder.glob("out/[a-zA-Z]*/*")], ["2"])

    def test_each_better_place_for_a_file_is_a_dependency(self) -> None:
        self.write("in/things/a.obj", OBJ)
        self.cook()
        self.write("in/things/Materials/A.MTL", "newmtl a\nmap_Kd art/skin.png\n")
        self.write("in/things/textures/other.txt", "")
        self.assertIn("1 cooked", self.cook())
        places = ("../skin.jpg", "../textures/skin.png", "a.fbm/skin.png", "TEXTURES/skin.png",
                  "textures/skin.PNG", "textures/SKIN.png", "skin.png", "Art/skin.png")
        for width, place in enumerate(places, 1):
            self.write("in/things/" + place, png(width, 1))
            self.assertIn("1 cooked", self.cook(), place)
            self.assertIn(f": {width} x 1", self.swarf("inspect", "out/things/a.model").stdout)
        self.write("in/things/images/skin.png", png(9, 9))
        self.assertIn("0 cooked", self.cook())
        self.write("in/things/A.Light.png", png(1, 1))
        self.assertIn("1 cooked", self.cook())

    def test_the_output_may_lie_in_the_source(self) -> None:
        self.write("in/rules.json", "{}")
        for output in ("in/out", "in/out", "in"):
            self.swarf("cook", "in", "-o", output)
        self.assertEqual(len(list(self.folder.glob("in/**/rules.json"))), 3)
        self.assertFalse((self.folder / "in/out/out").exists())

    def test_a_folder_may_be_cooked_in_place_again_and_again(self) -> None:
        source = self.write("in/a.obj", OBJ)
        for done in ("1 cooked", "1 up to date"):
            self.assertIn(done, self.swarf("cook", "in", "-o", "in").stdout)
        source.unlink()
        self.assertIn("1 removed", self.swarf("cook", "in", "-o", "in").stdout)

    def test_two_sources_of_one_name_are_refused(self) -> None:
        self.write("in/a.obj", OBJ)
        self.write("in/a.gltf", Gltf())
        self.assertIn("rename one", self.swarf("cook", "in", "-o", "out", status=1).stderr)

    def test_the_bytes_do_not_depend_on_the_place(self) -> None:
        original = SOURCE / "content/models/bomb.glb"
        self.swarf("cook", original, self.write("else where/copy.glb", original.read_bytes()),
                   "-o", "out")
        self.assertEqual((self.folder / "out/bomb.model").read_bytes(),
                         (self.folder / "out/copy.model").read_bytes())


class Check(ToolCase):
    def test_the_games_content_has_no_problems(self) -> None:
        self.assertIn(" 0 problems", self.swarf("check", SOURCE / "content").stdout)

    def test_every_problem_is_listed_once(self) -> None:
        broken = {name + ".json": '{"nonsense": 1}' for name in (
            "effects/x", "ui/x", "levels/x", "cues/x", "abilities/x", "sounds/x", "arena/player")}
        broken.update({"notes/x.json": "{,", "models/x.glb": "glTF", "ui/x.png": "PNG"})
        for name, text in broken.items():
            self.write("mod/" + name, text)
        self.write("mod/notes/fine.json", '[1, {"version": "any"}]'.encode("utf-16"))
        lines = self.swarf("check", "mod", status=1).stdout.splitlines()
        self.assertEqual(len(lines), len(set(lines)))
        for name in broken:
            self.assertTrue(any(name in line for line in lines), f"{name} is not in {lines}")
        self.assertNotIn("fine.json", "".join(lines))


class View(ToolCase):
    def picture(self, name: str, *options: object) -> bytes:
        self.swarf("view", SOURCE / "content" / name, "--size", "96x96", "--quality", "low",
                   "--screenshot", "picture.png", *options)
        return (self.folder / "picture.png").read_bytes()

    def test_options_change_the_picture(self) -> None:
        choices: list[tuple[object, ...]] = [(), (), ("--skeleton",), ("--yaw", 120)]
        pictures = [self.picture("models/melee.glb", "--clip", "run", *more) for more in choices]
        self.assertEqual(pictures[0], pictures[1])
        self.assertEqual(len(set(pictures)), 3)

    def test_levels_and_effects(self) -> None:
        pictures = {self.picture("levels/yard.glb", *more)
                    for more in ((), ("--colliders",), ("--navmesh",))}
        self.assertEqual(len(pictures), 3)
        self.assertGreater(len(self.picture("effects/explosion.json", "--time", 0.2)),
                           len(self.picture("effects/explosion.json", "--time", 0)))

    def test_a_small_file_shows_its_lamps_as_far_as_they_reach(self) -> None:
        def lit_from(distance: float) -> bytes:
            model = Gltf()
            model.json["extensions"] = {"KHR_lights_punctual": {"lights": [
                {"type": "point", "intensity": 5435, "color": [1, 0, 0]}]}}
            model.cube("box")
            model.add("nodes", translation=[0, 0, distance],
                      extensions={"KHR_lights_punctual": {"light": 0}})
            return self.picture(str(self.write("lit.gltf", model)))
        self.assertNotEqual(lit_from(2), lit_from(7))
        self.assertEqual(lit_from(7), lit_from(9))

    def test_an_unknown_clip_gets_the_nearest(self) -> None:
        result = self.swarf("view", SOURCE / "content/models/melee.glb", "--clip", "rnu",
                            "--screenshot", "picture.png", status=1)
        self.assertIn('the nearest is "run"', result.stderr)


if __name__ == "__main__":
    unittest.main()
