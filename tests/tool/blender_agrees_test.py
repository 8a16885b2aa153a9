"""Runs inside Blender, and checks that the cooker puts things where Blender shows them."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from math import radians
from pathlib import Path
from typing import Any

import bpy
import numpy
from mathutils import Euler, Vector
from mathutils.kdtree import KDTree

numpy.bool = bool  # type: ignore  # Blender 3.4's glTF importer still uses it.

SWARF = Path(os.environ["TEST_BUILD"]) / "bin" / "swarf"
DUMP = SWARF.parents[1] / "tests" / "dump_model"
MODELS = Path(os.environ.get("SWARF_TEST_DATA",
                             Path(os.environ["TEST_SOURCE"]) / "../shared/testdata")) / "models"


def inspect(path: Path, *options: str) -> Any:
    return json.loads(subprocess.check_output([str(SWARF), "inspect", str(path), "--json",
                                               *options]))


def to_engine(point: Vector) -> Vector:
    return Vector((point.x, point.z, -point.y))


def shown_points(*items: bpy.types.Object) -> list[Vector]:
    graph = bpy.context.evaluated_depsgraph_get()
    shown = [item.evaluated_get(graph) for item in items if item.type == "MESH"]
    return [to_engine(item.matrix_world @ vertex.co)
            for item in shown for vertex in item.data.vertices]


def farthest(points: list[Vector], others: list[Vector]) -> float:
    tree = KDTree(len(others))
    for index, other in enumerate(others):
        tree.insert(other, index)
    tree.balance()
    return float(max(tree.find(point)[2] for point in points))


def add(kind: str, parent: Any = None, place: Any = (0, 0, 0), turn: Any = (0, 0, 0),
        scale: Any = (1, 1, 1), **properties: Any) -> bpy.types.Object:
    if kind == "empty":
        bpy.ops.object.empty_add()
    else:
        getattr(bpy.ops.mesh, f"primitive_{kind}_add")()
    item = bpy.context.object
    item.parent, item.location, item.scale = parent, place, scale
    item.rotation_euler = Euler([radians(angle) for angle in turn])
    for key, value in properties.items():
        item[key] = value
    return item


class Agreement(unittest.TestCase):
    def setUp(self) -> None:
        bpy.ops.wm.read_homefile(use_empty=True)
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def export(self) -> list[Path]:
        glb, fbx = self.folder / "scene.glb", self.folder / "scene.fbx"
        bpy.ops.export_scene.gltf(filepath=str(glb), export_extras=True, export_lights=True)
        bpy.ops.export_scene.fbx(filepath=str(fbx), use_custom_props=True, add_leaf_bones=False,
                                 bake_anim_use_nla_strips=False, bake_anim_use_all_actions=False,
                                 bake_anim_simplify_factor=0)
        return [glb, fbx]

    def assert_same_pose(self, path: Path, clip: str, seconds: float) -> None:
        posed = inspect(path, "--clip", clip, "--time", str(seconds))["pose"]["corners"]
        ours = [Vector(corner) for corner in posed]
        theirs = shown_points(*bpy.context.scene.objects)
        size = max(point.length for point in theirs)
        stray = max(farthest(ours, theirs), farthest(theirs, ours)) / size
        print(f"{path.name} {clip} at {seconds:.3f} s: strays by {stray:.1e} of its size")
        self.assertLess(stray, 1e-3)

    def compare_public(self, name: str, clip: str, frame: int) -> None:
        path = MODELS / name
        if not path.exists():
            self.skipTest("no test data")
        if path.suffix == ".fbx":
            bpy.ops.import_scene.fbx(filepath=str(path), anim_offset=0)
        else:
            bpy.ops.import_scene.gltf(filepath=str(path))
        for item in bpy.context.scene.objects:
            motion = item.animation_data
            if motion and path.suffix == ".glb":
                track = motion.nla_tracks.get(clip)
                motion.action = track.strips[0].action if track else None
            elif motion and item.type == "ARMATURE":
                motion.action = next(action for action in bpy.data.actions
                                     if action.name.startswith(f"{item.name}|{clip}"))
        bpy.context.scene.frame_set(frame)
        self.assert_same_pose(path, clip, frame / bpy.context.scene.render.fps)

    def test_fox(self) -> None:
        self.compare_public("khronos/Fox.glb", "Walk", 7)

    def test_robot(self) -> None:
        self.compare_public("quaternius/robot.glb", "Robot_Dance", 12)

    def test_node_animation(self) -> None:
        self.compare_public("kenney/character.glb", "walk", 4)

    def test_fbx_skin(self) -> None:
        self.compare_public("ufbx/blender_279_sausage_7400_binary.fbx", "Skeleton|Wiggle", 8)

    def test_fbx_pivots(self) -> None:
        self.compare_public("ufbx/maya_kenney_character_7700_binary.fbx", "Take 001", 9)

    def test_nested_skin_with_a_prop(self) -> None:
        outer = add("empty", None, (3, 1, 0), (0, 0, 40), (2, 2, 2))
        inner = add("empty", outer, (0, 1, 1), (20, 0, 0))
        bpy.ops.object.armature_add()
        rig = bpy.context.object
        rig.parent, rig.location = inner, (1, 0, 0)
        skin = add("cylinder", rig, (0, 0, 0.5), scale=(0.2, 0.2, 0.5))
        skin.vertex_groups.new(name="Bone").add(range(len(skin.data.vertices)), 1, "REPLACE")
        skin.modifiers.new("skin", "ARMATURE").object = rig
        prop = add("cone", rig, (0.3, 0, 0), scale=(0.1, 0.1, 0.3))
        prop.parent_type, prop.parent_bone = "BONE", "Bone"
        bone = rig.pose.bones["Bone"]
        scene = bpy.context.scene
        scene.frame_start, scene.frame_end = 0, 12
        for frame, angle in ((0, 0), (12, 100)):
            bone.rotation_quaternion = Euler((radians(angle), 0, 0.3 * angle / 100)).to_quaternion()
            bone.keyframe_insert("rotation_quaternion", frame=frame)
        scene.frame_set(0)
        for path in self.export():
            with self.subTest(path.suffix):
                scene.frame_set(7)
                self.assert_same_pose(path, inspect(path)["clips"][0]["name"], 7 / scene.render.fps)

    def test_shape_keys_on_two_materials(self) -> None:
        face = add("cube", add("empty", None, (1, 2, 0), (0, 30, 0), (1, 2, 1)))
        for name in ("skin", "lips"):
            face.data.materials.append(bpy.data.materials.new(name))
        face.data.polygons[0].material_index = 1
        _, smile, wink = (face.shape_key_add(name=name) for name in ("Basis", "smile", "wink.L"))
        smile.data[0].co.x -= 1
        wink.data[5].co.z += 2
        wink.value = 0.25
        scene = bpy.context.scene
        scene.frame_start, scene.frame_end = 0, 12
        for frame in (0, 12):
            smile.value = frame / 12
            smile.keyframe_insert("value", frame=frame)
        scene.frame_set(0)
        for path in self.export():
            with self.subTest(path.suffix):
                scene.frame_set(4)
                model = inspect(path)
                self.assertEqual(model["morphs"], ["smile", "wink.L"])
                self.assert_same_pose(path, model["clips"][0]["name"], 4 / scene.render.fps)

    def test_maps_mean_the_same_in_fbx_as_in_gltf(self) -> None:
        material = bpy.data.materials.new("paint")
        material.use_nodes = True
        add("cube").data.materials.append(material)
        nodes, link = material.node_tree.nodes, material.node_tree.links.new
        place = nodes.new("ShaderNodeMapping")
        place.inputs["Scale"].default_value = (2, 4, 1)
        place.inputs["Location"].default_value = (0.25, 0.5, 0)
        link(nodes.new("ShaderNodeTexCoord").outputs["UV"], place.inputs[0])
        bumps = nodes.new("ShaderNodeNormalMap")
        bumps.inputs["Strength"].default_value = 0.5
        inputs = nodes["Principled BSDF"].inputs
        link(bumps.outputs[0], inputs["Normal"])
        for index, socket in enumerate((inputs["Base Color"], inputs["Emission"], bumps.inputs[1],
                                        inputs["Roughness"], inputs["Metallic"])):
            texture = nodes.new("ShaderNodeTexImage")
            texture.image = bpy.data.images.new(f"map{index}", 1, 1)
            texture.image.pixels = [index / 5] * 3 + [1]
            texture.image.filepath_raw = str(self.folder / f"map{index}.png")
            texture.image.save()
            link(place.outputs[0], texture.inputs[0])
            link(texture.outputs[0], socket)
        looks = []
        for path in self.export():
            subprocess.check_call([SWARF, "cook", path, "-o", self.folder / "out", "--quiet"])
            cooked = json.loads(subprocess.check_output([DUMP, self.folder / "out/scene.model"]))
            paint, = cooked["materials"]
            looks.append([{tuple(vertex["uv"]) for vertex in cooked["vertices"]},
                          [(item["pixels"], item["transform"]) for item in paint["maps"][:4]],
                          paint["normal_scale"], paint["roughness"], paint["metallic"]])
        self.assertEqual(*looks)

    def test_level(self) -> None:
        outer = add("empty", None, (5, -2, 1), (10, 20, 30), (1, 2, 3))
        inner = add("empty", outer, (1, 1, 0), (0, 45, 15), (2, 1, -0.5))
        colliders = [add("cube", inner, (0, 1, 0), (30, 0, 10), collider="box"),
                     add("uv_sphere", inner, collider="sphere"),
                     add("cone", inner, (2, 0, 0), collider="hull"),
                     add("cube", None, (0, 0, 4), (5, 10, 50), (1, 2, 3), collider="box")]
        start = add("empty", None, (1, 2, 3), (0, 0, 90), type="player_start", lives=3, word="ö")
        bpy.ops.object.light_add(type="SPOT", location=(0, 0, 5))
        bpy.context.object.data.spot_size = 1
        for path in self.export():
            with self.subTest(path.suffix):
                level = inspect(path)
                cooked = {collider["name"]: collider for collider in level["colliders"]}
                self.assertEqual([cooked[item.name]["shape"] for item in colliders],
                                 ["hull", "hull", "hull", "box"])
                for item in colliders:
                    points = numpy.array(shown_points(item))
                    numpy.testing.assert_allclose(
                        [cooked[item.name]["bounds_min"], cooked[item.name]["bounds_max"]],
                        [points.min(axis=0), points.max(axis=0)], atol=1e-3)
                entity, = level["entities"]
                numpy.testing.assert_allclose(entity["position"], to_engine(start.location),
                                              atol=1e-4)
                self.assertAlmostEqual(entity["yaw"], radians(90), 4)
                self.assertEqual(entity["properties"], {"lives": 3, "word": "ö"})
                light, = level["lights"]
                numpy.testing.assert_allclose(light["direction"], (0, -1, 0), atol=1e-4)
                self.assertAlmostEqual(light["angle"], 0.5, 4)


if __name__ == "__main__":
    sys.exit(not unittest.main(argv=["blender"], exit=False).result.wasSuccessful())
