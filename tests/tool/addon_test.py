"""Installs the add-on into a throwaway profile and tests it there.

It runs inside Blender; addon_test.sh starts it.
"""

import importlib
import json
import os
import shutil
import struct
import sys
import tempfile
import unittest
from math import pi, radians
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Vector

PACKAGE = "swarf_blender"
SOURCE = Path(__file__).resolve().parents[2] / "tool" / "blender"
TEXELS = 64


def install(folder: Path) -> None:
    """As a user would: from a zip, through the preferences."""
    os.environ["BLENDER_USER_SCRIPTS"] = str(folder)
    archive = shutil.make_archive(str(folder / PACKAGE), "zip", SOURCE, PACKAGE)
    bpy.ops.preferences.addon_install(filepath=archive)
    bpy.ops.preferences.addon_enable(module=PACKAGE)


def module(name: str) -> Any:
    return importlib.import_module(f"{PACKAGE}.{name}")


def add_cube(name: str, at: tuple[float, float, float], size: float = 2) -> bpy.types.Object:
    bpy.ops.mesh.primitive_cube_add(size=size, location=at)
    bpy.context.object.name = name
    return bpy.context.object


def add_light(kind: str, at: tuple[float, float, float], energy: float) -> bpy.types.Object:
    bpy.ops.object.light_add(type=kind, location=at, radius=0.01)
    bpy.context.object.data.energy = energy
    return bpy.context.object


def set_sky(strength: float) -> None:
    background = bpy.context.scene.world.node_tree.nodes["Background"].inputs
    background["Color"].default_value = (1, 1, 1, 1)
    background["Strength"].default_value = strength


def add_material(item: bpy.types.Object) -> bpy.types.NodeTree:
    material = bpy.data.materials.new("Surface")
    material.use_nodes = True
    item.data.materials.append(material)
    return material.node_tree


def add_picture(tree: bpy.types.NodeTree, name: str) -> bpy.types.NodeSocket:
    node = tree.nodes.new("ShaderNodeTexImage")
    node.image = bpy.data.images.new(name, 4, 4, is_data=True)
    node.image.pixels = [0.5, 0.5, 1, 1] * 16
    return node.outputs["Color"]


class AddOnTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name) / "my lével.glb"
        self.light_path = self.path.with_suffix(".light.png")
        bpy.data.batch_remove(list(bpy.data.objects))
        bpy.ops.mesh.primitive_plane_add(size=16)
        self.floor = bpy.context.object
        self.floor.name = "Floor"
        set_sky(0)

    def bake(self) -> list[str]:
        return module("export").export_level(self.path, module("bake").Quality(TEXELS, 8, (1, 2)))

    def read_glb(self) -> tuple[dict[str, Any], bytes]:
        data = self.path.read_bytes()
        length = struct.unpack_from("<I", data, 12)[0]
        return json.loads(data[20:20 + length]), data[28 + length:]

    def nodes(self) -> dict[str, Any]:
        return {node["name"]: node for node in self.read_glb()[0]["nodes"]}

    def attribute(self, name: str, key: str, width: int) -> np.ndarray:
        gltf, buffer = self.read_glb()
        primitive = gltf["meshes"][self.nodes()[name]["mesh"]]["primitives"][0]
        accessor = gltf["accessors"][primitive["attributes"][key]]
        offset = gltf["bufferViews"][accessor["bufferView"]]["byteOffset"]
        return np.frombuffer(buffer, "<f4", accessor["count"] * width, offset).reshape(-1, width)

    def floor_light(self, x: float, y: float) -> tuple[float, float]:
        """Red light and sun at a spot, decoded from the files as the engine does."""
        corners = self.attribute("Floor", "POSITION", 3)
        known = np.column_stack((corners[:, 0], -corners[:, 2], np.ones(len(corners))))
        fit = np.linalg.lstsq(known, self.attribute("Floor", "TEXCOORD_1", 2), rcond=None)[0]
        u, v = np.array([x, y, 1]) @ fit * TEXELS
        image = bpy.data.images.load(str(self.light_path))
        texel = np.reshape(image.pixels, (TEXELS, TEXELS, 4))[::-1][int(v), int(u)]
        return 4 * texel[0] ** 2, texel[3]

    def test_sky_of_one_bakes_as_one_even_on_black_metal(self) -> None:
        set_sky(1)
        metal = add_material(self.floor).nodes["Principled BSDF"].inputs
        metal["Metallic"].default_value = 1
        metal["Base Color"].default_value = (0, 0, 0, 1)
        self.bake()
        for x, y in ((0, 0), (7.99, 7.99), (-7.99, 3)):
            self.assertAlmostEqual(self.floor_light(x, y)[0], 1, delta=0.1)

    def test_sun_goes_to_alpha_and_look_and_only_its_bounce_to_colour_even_off_metal(self) -> None:
        add_light("SUN", (0, 0, 9), 2 * pi).rotation_euler = (0, radians(45), 0)
        block = add_material(add_cube("Block", (3, 3, 2), 4))
        block.nodes["Principled BSDF"].inputs["Metallic"].default_value = 1
        add_cube("Unseen", (-2, -5, 1))["collider"] = "box"
        self.bake()
        self.assertEqual(self.floor_light(-1, 3)[1], 0)
        light, sun = self.floor_light(-4, -5)
        self.assertEqual(sun, 1)
        self.assertLess(light, 0.1)
        self.assertGreater(self.floor_light(5.8, 3)[0], 0.15)
        self.assertEqual(json.loads(self.path.with_suffix(".json").read_text())["sun"],
                         {"direction": [0.7071, 0.7071, 0], "color": "#ffffff", "strength": 2})

    def test_lamps_match_cycles_cast_shadows_and_stay_out_if_dynamic(self) -> None:
        add_light("POINT", (-4, 4, 3), 300)
        add_light("POINT", (5, -5, 3), 900)["dynamic"] = 1
        add_cube("Block", (0, 4, 1))
        self.bake()
        ours = self.floor_light(-4, 3)[0]
        self.assertLess(self.floor_light(2.5, 4)[0], 0.02)
        self.assertLess(self.floor_light(5, -5)[0], 0.05)
        bake = module("bake")
        self.addCleanup(setattr, bake, "is_lamp", bake.is_lamp)
        bake.is_lamp = lambda item: False
        self.bake()
        self.assertGreater(ours, 0.5)
        self.assertAlmostEqual(ours / self.floor_light(-4, 3)[0], 1, delta=0.15)

    def test_linked_copies_get_their_own_texels_and_the_scene_is_untouched(self) -> None:
        first = add_cube("First", (-4, 0, 1))
        first.modifiers.new("Row", "ARRAY").relative_offset_displace = (0, 2, 0)
        second = add_cube("Second", (4, 0, 1))
        second.data = first.data
        second.scale.x = -1
        meshes = set(bpy.data.meshes)
        self.bake()
        uvs = [set(map(tuple, self.attribute(name, "TEXCOORD_1", 2).tolist()))
               for name in ("First", "Second")]
        self.assertEqual([len(corners) for corners in uvs], [48, 24])
        self.assertFalse(uvs[0] & uvs[1])
        self.assertEqual(set(bpy.data.meshes), meshes)
        self.assertEqual((second.data, len(first.data.uv_layers)), (first.data, 1))
        self.assertTrue(first.modifiers[0].show_viewport)

    def test_maps_are_exported_and_what_is_not_is_named(self) -> None:
        tree = add_material(self.floor)
        shader = tree.nodes["Principled BSDF"].inputs
        normals = tree.nodes.new("ShaderNodeNormalMap")
        tree.links.new(add_picture(tree, "Normals"), normals.inputs["Color"])
        tree.links.new(normals.outputs[0], shader["Normal"])
        tree.links.new(add_picture(tree, "Roughness"), shader["Roughness"])
        output = tree.nodes.new("ShaderNodeGroup")
        output.node_tree = bpy.data.node_groups.new("glTF Material Output", "ShaderNodeTree")
        output.node_tree.inputs.new("NodeSocketFloat", "Occlusion")
        tree.links.new(add_picture(tree, "Occlusion"), output.inputs["Occlusion"])
        self.assertEqual(self.bake(), [])
        material, = self.read_glb()[0]["materials"]
        for found in (material["normalTexture"], material["occlusionTexture"],
                      material["pbrMetallicRoughness"]["metallicRoughnessTexture"]):
            self.assertEqual(found.get("texCoord", 0), 0)

        tree.links.new(tree.nodes.new("ShaderNodeBump").outputs[0], shader["Normal"])
        tree.nodes.new("ShaderNodeUVMap").uv_map = self.floor.data.uv_layers.new(name="Dirt").name
        self.assertRegex("\n".join(module("objects").find_problems(bpy.context.scene)),
                         '^Floor: .*UV map "Dirt".*\n.*"Bump" is not exported')

    def test_marks_are_exported(self) -> None:
        add_cube("Wall", (0, 0, 1))
        bpy.ops.swarf.mark_collider(shape="hull")
        add_cube("Bush", (4, 0, 1))
        bpy.ops.swarf.mark_collider()
        bpy.ops.swarf.clear_marks()
        bpy.ops.swarf.mark_decoration()
        bpy.ops.object.empty_add(location=(1, 2, 3))
        bpy.ops.swarf.mark_entity(kind="enemy_spawn")
        bpy.ops.swarf.export_level(filepath=str(self.path), bake="none")
        nodes = self.nodes()
        self.assertEqual(nodes["Wall"]["extras"], {"collider": "hull"})
        self.assertEqual(nodes["Bush"]["extras"], {"solid": 0})
        self.assertEqual(nodes["Empty"]["extras"], {"type": "enemy_spawn"})
        self.assertEqual(nodes["Empty"]["translation"], [1, 3, -2])

    def test_what_moves_is_marked_and_leaves_no_shadow_in_the_bake(self) -> None:
        add_light("SUN", (0, 0, 9), pi)
        door = add_cube("Door", (-4, 0, 3))
        bpy.ops.swarf.mark_mover(kind="crate")
        bpy.ops.swarf.mark_mover(kind="slide")
        add_cube("Handle", (4, 0, 0)).parent = door
        add_cube("Roof", (4, 0, 3))
        self.assertEqual(self.bake(), [])
        self.assertEqual([self.floor_light(x, 0)[1] for x in (-4, 0, 4)], [1, 1, 0])
        self.assertEqual(self.nodes()["Door"]["extras"],
                         {"moves": "slide", "travel": [2, 0, 0], "seconds": 1, "when": "near"})
        door["when"] = "soon"
        self.assertIn('Door: its when cannot be "soon"', self.bake()[0])

    def test_sheared_step_carries_its_world_matrix(self) -> None:
        parent = add_cube("Parent", (1, 2, 0))
        parent.scale = (3, 1, 1)
        parent.rotation_euler.z = 0.6
        child = add_cube("Child", (4, 5, 6))
        child.parent = parent
        child.matrix_parent_inverse = parent.matrix_world.inverted()
        bpy.ops.swarf.export_level(filepath=str(self.path), bake="none")
        numbers = np.array(self.nodes()["Child"]["extras"]["swarf_world"].split(), float)
        corner = Matrix(numbers.reshape(4, 4).T) @ Vector((1, 1, 1))
        self.assertLess((corner - Vector((5, 7, -4))).length, 1e-4)
        self.assertNotIn("extras", self.nodes()["Parent"])
        self.assertNotIn("swarf_world", child)

    def test_no_bake_keeps_a_light_map_only_while_it_fits(self) -> None:
        self.bake()
        uvs = self.attribute("Floor", "TEXCOORD_1", 2)
        bpy.ops.object.empty_add()
        self.assertEqual(module("export").export_level(self.path, None), [])
        self.assertTrue(self.light_path.exists())
        np.testing.assert_array_equal(uvs, self.attribute("Floor", "TEXCOORD_1", 2))
        add_cube("Block", (0, 0, 1))
        self.assertIn("removed", module("export").export_level(self.path, None)[0])
        self.assertFalse(self.light_path.exists())

    def test_no_bake_treats_a_marked_webp_as_it_does_the_png(self) -> None:
        self.bake()
        uvs = self.attribute("Floor", "TEXCOORD_1", 2)
        webp = self.light_path.with_suffix(".webp")
        header = b"RIFF....WEBPVP8X........" + (TEXELS - 1).to_bytes(3, "little") * 2
        webp.write_bytes(header + module("texels").read_layout(self.light_path))
        self.light_path.unlink()
        self.assertEqual(module("export").export_level(self.path, None), [])
        np.testing.assert_array_equal(uvs, self.attribute("Floor", "TEXCOORD_1", 2))
        add_cube("Block", (0, 0, 1))
        self.assertIn("light.webp was baked", module("export").export_level(self.path, None)[0])
        self.assertFalse(webp.exists())

    def test_look_keeps_edits_and_a_damaged_one_is_left_alone(self) -> None:
        look = self.path.with_suffix(".json")
        look.write_text('\ufeff{"exposure": 2}', encoding="utf-8")
        module("export").export_level(self.path, None)
        self.assertEqual(json.loads(look.read_text())["exposure"], 2)
        look.write_text("{oops")
        with self.assertRaisesRegex(RuntimeError, "lével.json.*line 1"):
            bpy.ops.swarf.export_level(filepath=str(self.path), bake="none")
        self.assertEqual(look.read_text(), "{oops")

    def test_problems_are_named(self) -> None:
        add_cube("Crate", (0, 0, 1))["collider"] = "bx"
        bpy.ops.object.text_add()
        self.assertEqual(module("objects").find_problems(bpy.context.scene), [
            'Crate: "bx" is no collider shape; did you mean "box"?',
            "Text: it gets no light map; use Object > Convert > Mesh"])
        bpy.data.objects.remove(self.floor)
        with self.assertRaisesRegex(module("objects").LevelError, "no mesh to draw"):
            self.bake()

    def test_panel_comes_and_goes_with_the_add_on(self) -> None:
        bpy.ops.preferences.addon_disable(module=PACKAGE)
        self.assertFalse(hasattr(bpy.types, "SWARF_PT_level"))
        bpy.ops.preferences.addon_enable(module=PACKAGE)
        self.assertTrue(hasattr(bpy.types, "SWARF_PT_level"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as profile:
        install(Path(profile))
        if not unittest.main(argv=sys.argv[:1], exit=False).result.wasSuccessful():
            raise RuntimeError("the add-on's tests failed")
