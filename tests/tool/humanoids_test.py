"""Humanoids are known by their joints' names or shape, and the file beside a model is obeyed."""

import json
import math
import unittest
from pathlib import Path
from typing import Any, Callable, Optional, Sequence

from fixtures import CUBE, CUBE_CORNERS, SOURCE, Gltf, ToolCase

# A T-pose: each role's parent and place. The right side mirrors the left.
TRUNK = {"hips": ("root", (0, 1, 0)), "spine": ("hips", (0, 1.1, 0)),
         "chest": ("spine", (0, 1.3, 0)), "neck": ("chest", (0, 1.55, 0)),
         "head": ("neck", (0, 1.65, 0))}
LIMBS = {"shoulder": ("chest", (0.05, 1.48, 0)), "upper_arm": ("shoulder", (0.18, 1.48, 0)),
         "forearm": ("upper_arm", (0.46, 1.48, 0)), "hand": ("forearm", (0.73, 1.48, 0)),
         "thigh": ("hips", (0.1, 0.95, 0)), "shin": ("thigh", (0.1, 0.52, 0)),
         "foot": ("shin", (0.1, 0.1, 0)), "toe": ("foot", (0.1, 0.03, 0.14))}
BODY: dict[str, tuple[str, Sequence[float]]] = {"root": ("", (0, 0, 0)), **TRUNK}
for SIDE, SIGN in ((".L", 1), (".R", -1)):
    for ROLE, (ABOVE, (X, Y, Z)) in LIMBS.items():
        BODY[ROLE + SIDE] = (ABOVE + SIDE * (ABOVE in LIMBS), (SIGN * X, Y, Z))
ROLES = list(BODY)[1:]

# The trunk's names, the limbs' names, and how those get their side.
NAMINGS = {
    "Mixamo": ("Hips Spine Spine2 Neck Head", "Shoulder Arm ForeArm Hand UpLeg Leg Foot ToeBase",
               "mixamorig:{}", "mixamorig:{Side}{}"),
    "Rigify": ("spine spine.001 spine.003 spine.004 spine.006",
               "shoulder upper_arm forearm hand thigh shin foot toe", "DEF-{}", "DEF-{}.{S}"),
    "Unreal": ("pelvis spine_01 spine_03 neck_01 head",
               "clavicle upperarm lowerarm hand thigh calf foot ball", "{}", "{}_{s}"),
    "Biped": ("Pelvis Spine Spine1 Neck Head",
              "Clavicle UpperArm Forearm Hand Thigh Calf Foot Toe0", "Bip01 {}", "Bip01 {S} {}"),
    "VRM": ("Hips Spine Chest Neck Head",
            "Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot ToeBase", "J_Bip_C_{}",
            "J_Bip_{S}_{}"),
    "Maya": ("Root_hip Spine1 Chest Neck Head", "Scapula Shoulder Elbow Wrist Hip Knee Ankle Toes",
             "Orc_{}_jnt", "Orc_{}_{S}_jnt"),
}


def named(naming: str) -> dict[str, str]:
    trunk, limbs, middle, sided = NAMINGS[naming]
    names = {role: middle.format(word) for role, word in zip(TRUNK, trunk.split())}
    for role, word in zip(LIMBS, limbs.split()):
        for side in ("Left", "Right"):
            names[f"{role}.{side[0]}"] = sided.format(word, Side=side, S=side[0], s=side[0].lower())
    return names


MEANINGLESS = {role: f"Bone.{7 * index % 23:03}" for index, role in enumerate(ROLES)}


def rig(names: dict[str, str], parents: Optional[dict[str, str]] = None,
        controls: Sequence[str] = (),
        move: Callable[[Sequence[float]], Sequence[float]] = lambda at: at) -> Gltf:
    """A skin with a box on each joint, and the clip "wave", which raises the left arm."""
    model = Gltf()
    places = [move(place) for _, place in BODY.values()]
    for role in BODY:
        model.add("nodes", name=names.get(role, role))
    for index, (role, (parent, _)) in enumerate(list(BODY.items())[1:], 1):
        above = list(BODY).index((parents or {}).get(role, parent))
        model.json["nodes"][above].setdefault("children", []).append(index)
        model.json["nodes"][index]["translation"] = [a - b for a, b in
                                                     zip(places[index], places[above])]
    # Controls come first, so that they are met before the true bones.
    for name in controls:
        model.json["nodes"][0]["children"].insert(0, model.add("nodes", name=name))
    points: list[Sequence[float]] = []
    corners, joints = [], []
    for index, (role, (_, place)) in enumerate(list(BODY.items())[1:], 1):
        corners += [len(points) + corner for corner in CUBE_CORNERS]
        size = 0.1 if role == "head" else 0.03
        points += [move([at + size * way for at, way in zip(place, corner)]) for corner in CUBE]
        joints += [(index, 0, 0, 0)] * len(CUBE)
    mesh = model.mesh(points, corners, JOINTS_0=model.accessor(joints, "B"),
                      WEIGHTS_0=model.accessor([(1, 0, 0, 0)] * len(points)))
    binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for x, y, z in places]
    model.add("nodes", name="body", mesh=mesh,
              skin=model.add("skins", joints=list(range(len(BODY))),
                             inverseBindMatrices=model.accessor(binds)))
    model.clip("wave", list(BODY).index("upper_arm.L"), "rotation", [0, 1],
               [(0, 0, 0, 1), (0, 0, math.sqrt(0.5), math.sqrt(0.5))])
    return model


def door(clip: str = "") -> Gltf:
    model = Gltf()
    leaf = model.cube("leaf", translation=[1, 0, 0])
    model.add("nodes", name="hinge", children=[leaf])
    if clip:
        model.clip(clip, leaf, "translation", [0, 1], [(1, 0, 0), (1, 2, 0)])
    return model


class RigCase(ToolCase):
    def beside(self, model: Gltf, settings: Any, name: str = "model") -> Path:
        self.write(name + ".model.json", json.dumps(settings, indent=1))
        return self.write(name + ".gltf", model)

    def joints(self, model: Path | Gltf, *options: Any) -> dict[str, list[float]]:
        return {joint["name"]: joint["position"]
                for joint in self.inspect(model, *options)["pose"]["joints"]}


class Recognition(RigCase):
    def test_the_common_namings_are_not_taken_in_by_controls(self) -> None:
        for naming in NAMINGS:
            with self.subTest(naming):
                controls = ["ik_foot_l", "handIK.L", "ORG-thigh.L", "hips", "head", "Knee_Pole.R"]
                model = rig(named(naming), controls=controls)
                self.assertEqual(self.inspect(model)["humanoid"], named(naming))

    def test_by_shape_whichever_way_it_faces(self) -> None:
        turns: dict[str, Callable[[Sequence[float]], Sequence[float]]] = {
            "+z": lambda at: at, "-z": lambda at: (-at[0], at[1], -at[2]),
            "+x": lambda at: (at[2], at[1], -at[0])}
        for facing, turn in turns.items():
            with self.subTest(facing):
                model = rig(MEANINGLESS, controls=["Bone.100", "Bone.101"], move=turn)
                self.assertEqual(self.inspect(model)["humanoid"], MEANINGLESS)
                said = self.swarf("inspect", self.write("model.gltf", model)).stderr
                self.assertEqual(f'"facing": "{facing}"' in said, facing != "+z", said)

    def test_an_animators_tree_is_rebuilt_and_looks_the_same(self) -> None:
        flat = dict.fromkeys(["thigh.L", "thigh.R", "shoulder.L", "shoulder.R", "upper_arm.L",
                              "upper_arm.R", "foot.L", "foot.R", "hand.L"], "root")
        path = self.beside(rig(named("Rigify"), flat), {})
        self.assertEqual(self.inspect(path)["humanoid"], named("Rigify"))
        rebuilt = self.joints(path, "--clip", "wave", "--time", 0.37)
        self.beside(rig(named("Rigify"), flat), {"humanoid": False})
        self.assertIsNone(self.inspect(path)["humanoid"])
        for name, place in self.joints(path, "--clip", "wave", "--time", 0.37).items():
            self.assert_near(rebuilt[name], place, 1e-3)

    def test_public_files(self) -> None:
        for name, hips, hand in (("models/kaykit/Knight.glb", "hips", "hand.l"),
                                 ("models/quaternius/robot.glb", "Hips", "Palm3.L"),
                                 ("models/kenney/character.glb", "root", "hand.L"),
                                 ("clips/walk.fbx", "Hips", "Lefthand")):
            found = self.inspect(self.public(name))["humanoid"]
            self.assertEqual((found["hips"], found["hand.L"]), (hips, hand))

    def test_our_hero_with_no_names_keeps_its_head_though_an_antenna_is_higher(self) -> None:
        data = (SOURCE / "content/models/player.glb").read_bytes()
        for word in (b"thigh", b"upper_arm", b"head", b"spine", b"hips"):
            data = data.replace(b'"' + word, b'"' + word[::-1])
        found = self.inspect(self.write("hero.glb", data))["humanoid"]
        self.assertEqual([found[role] for role in ("head", "spine", "thigh.R", "hand.L")],
                         ["daeh", "enips", "hgiht.R", "hand.L"])

    def test_beasts_are_none(self) -> None:
        self.assertIsNone(self.inspect(SOURCE / "content/models/spider.glb")["humanoid"])
        self.assertIsNone(self.inspect(self.public("models/khronos/Fox.glb"))["humanoid"])

    def test_clips_by_the_names_that_games_ask_for(self) -> None:
        model = door()
        for name in ("Idle_Sword", "Idle", "Running_B", "RunAway", "Death_Pose", "Death01", "Sit"):
            model.clip("Rig|Orc_" + name, 0, "translation", [0, 1], [(0, 0, 0), (1, 0, 0)])
        self.assertEqual(self.inspect(model)["aliases"],
                         {"idle": "Rig|Orc_Idle", "run": "Rig|Orc_Running_B",
                          "die": "Rig|Orc_Death01"})


class Beside(RigCase):
    def test_height_and_facing(self) -> None:
        giant = rig(named("Unreal"), move=lambda at: (-100 * at[0], 100 * at[1], -100 * at[2]))
        path = self.beside(giant, {"height": 0.875, "facing": "-Z"})
        self.assertAlmostEqual(self.inspect(path)["bounds_max"][1], 0.875, 4)
        self.assert_near(self.joints(path, "--time", 0)["ball_l"], (0.05, 0.015, 0.07))
        self.assertEqual(self.swarf("inspect", path).stderr, "")

    def test_height_counts_instances(self) -> None:
        model = Gltf()
        places = {"TRANSLATION": model.accessor([(0, 1, 0), (0, 7, 0)])}
        model.cube("pile", extensions={"EXT_mesh_gpu_instancing": {"attributes": places}})
        self.assertAlmostEqual(self.inspect(self.beside(model, {"height": 2}))["bounds_max"][1], 2)

    def test_scale_reaches_a_clip_of_the_topmost_node(self) -> None:
        model = Gltf()
        model.clip("a", model.cube("box"), "translation", [0, 1], [(0, 0, 0), (1, 0, 0)])
        path = self.beside(model, {"scale": 2, "facing": "+x"})
        self.assert_near(self.joints(path, "--clip", "a", "--time", 1)["box"], (0, 0, 2))

    def test_joints_names_and_parts(self) -> None:
        model = rig(MEANINGLESS)
        model.cube("Hat A", translation=[0, 5, 0])
        model.cube("Hat B", translation=[0, 3, 0])
        found = self.inspect(self.beside(model, {
            "joints": {"hand.L": MEANINGLESS["hand.L"], "chest": MEANINGLESS["neck"]},
            "names": {"attack": "wave"}, "hide": "hat*", "show": ["Hat B"]}))
        self.assertEqual(found["humanoid"]["chest"], MEANINGLESS["neck"])
        self.assertEqual(found["aliases"], {"attack": "wave"})
        self.assertEqual([part["name"] for part in found["parts"] if part["hidden"]], ["Hat A"])
        self.assertAlmostEqual(found["bounds_max"][1], 4)

    def test_each_mistake_has_its_line_and_the_nearest_name(self) -> None:
        self.write("door.gltf", door("open"))
        self.write("other.gltf", rig(named("VRM")))
        for settings, status, *parts in (
                ({"hieght": 2}, 1, ":2: hieght", '"height"'),
                ({"height": 2, "scale": 1}, 1, ":2: height", "not both"),
                ({"joints": {"hnad.L": "x"}}, 1, ":3: ", '"hand.L"'),
                ({"joints": {"head": "haed"}}, 0, ":3: ", 'no joint "haed"', '"head"'),
                ({"names": {"hi": "wave"}, "clips": {"wave": {}, "hi": {}}}, 0, "same clip"),
                ({"hide": ["bdoy"]}, 0, ":3: ", '"body"'),
                ({"names": {"run": "wove"}}, 0, ":3: ", '"wave"'),
                ({"clips": {"wave": {"events": {"hit": 3}}}}, 0, ":5: ", "after the clip's end"),
                ({"borrow": {"other.gltf": "wove"}}, 0, ":3: ", '"wave"'),
                ({"borrow": {"gone.glb": "*"}}, 1, ":3: ", "no such model"),
                ({"borrow": {"door.gltf": "*"}}, 1, "door.gltf is no humanoid")):
            with self.subTest(settings):
                path = self.beside(rig(named("Unreal")), settings)
                said = self.swarf("inspect", path, status=status).stderr
                self.assertTrue(all(part in said for part in parts), said)

    def test_it_and_its_lenders_are_stamped(self) -> None:
        def cook() -> str:
            return self.swarf("cook", "src", "-o", "out").stdout
        self.write("src/door.gltf", door())
        self.write("lender.gltf", door("open"))
        cook()
        self.write("src/door.model.json", '\ufeff{"borrow": {"../lender.gltf": "*"}}\r\n')
        self.assertIn("1 cooked, 0 copied", cook())
        self.assertIn("0 cooked", cook())
        self.write("lender.gltf", door("lifted"))
        cook()
        self.assertEqual(self.inspect(self.folder / "out/door.model")["clips"][0]["name"], "lifted")


class Borrowing(RigCase):
    def test_by_name_on_what_is_no_humanoid(self) -> None:
        lender = self.write("Lift Up.gltf", door("mixamo.com"))
        path = self.beside(door(), {"scale": 2})
        posed = self.joints(path, "--clips", lender, "--clip", "Lift Up", "--time", 0.5)
        self.assert_near(posed["leaf"], (2, 2, 0))

    def test_a_borrowed_walk_leaves_the_run_alone(self) -> None:
        lender = self.write("lender.gltf", door("Walking"))
        self.assertEqual(self.inspect(door("Sprint"), "--clips", lender)["aliases"],
                         {"run": "Sprint", "walk": "Walking"})
        self.assertEqual(self.inspect(door(), "--clips", lender)["aliases"]["run"], "Walking")

    def test_one_skeleton_moves_exactly_as_its_lender(self) -> None:
        for name, clip in (("khronos/Fox.glb", "Run"), ("quaternius/robot.glb", "Robot_Death")):
            path = self.public("models/" + name)
            options = ("--clip", clip, "--time", 0.43)
            borrowed = self.joints(path, "--clips", path, *options)
            size = self.inspect(path)["bounds_max"][1]
            for joint, place in self.joints(path, *options).items():
                self.assert_near(borrowed[joint], place, 2e-3 * size)

    def test_by_role_from_a_cooked_file_of_another_size_and_facing(self) -> None:
        giant = rig(MEANINGLESS, move=lambda at: (-2 * at[0], 2 * at[1], -2 * at[2]))
        self.beside(giant, {"clips": {"wave": {"events": {"hello": [0.75, 0.25]}}}}, "lender")
        self.swarf("cook", "lender.gltf", "-o", "out")
        posed = self.joints(rig(named("Unreal")), "--clips", "out/lender.model", "--clip", "wave",
                            "--time", 1)
        # Turned round, the lender's clip lowers the arm.
        self.assert_near(posed["hand_l"], (0.18, 0.93, 0), 0.01)
        self.assert_near(posed["foot_r"], (-0.1, 0.1, 0), 0.005)
        for lender in ("lender.gltf", "out/lender.model"):
            wave, = self.inspect(rig(named("Unreal")), "--clips", lender)["clips"]
            self.assertEqual(wave["events"], [{"name": "hello", "time": 0.25},
                                              {"name": "hello", "time": 0.75}])

    def test_a_biped_with_pre_rotations_starts_its_clip_as_it_rests(self) -> None:
        path = self.public("clips/walk.fbx")
        start = self.joints(path, "--clip", "walk", "--time", 0)
        for name, place in self.joints(path, "--time", 0).items():
            self.assert_near(start[name], place, 0.002)


class Checking(RigCase):
    def problems(self) -> str:
        return self.swarf("check", "mod", status=1).stdout

    def test_a_giant_with_no_attack_as_a_chaser(self) -> None:
        giant = rig(named("Mixamo"), move=lambda at: [3 * x for x in at])
        self.write("mod/models/melee.gltf", giant)
        self.write("mod/models/melee.json", "{}")
        said = self.problems()
        for part in ("5.25 m tall", '"height": 1.5', 'no clip "attack"', 'no clip "run"',
                     'is called "models/melee.model.json"'):
            self.assertIn(part, said)
        (self.folder / "mod/models/melee.json").unlink()
        self.write("mod/clips/moves.glb", (SOURCE / "content/models/melee.glb").read_bytes())
        self.write("mod/models/melee.model.json", json.dumps({
            "height": 1.5, "names": {"attack": "wave"},
            "borrow": {"../clips/moves.glb": ["idle", "run"]}}))
        self.swarf("check", "mod")

    def test_the_knight_holds_too_much(self) -> None:
        said = self.swarf("inspect", self.public("models/kaykit/Knight.glb")).stderr
        self.assertIn("holds 7 things at once", said)
        self.assertIn('"Round_Shield"', said)


if __name__ == "__main__":
    unittest.main()
