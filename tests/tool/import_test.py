"""What the importer makes of good files."""

import base64
import json
import unittest
from math import cos, radians, sin, sqrt
from typing import Any
from urllib.parse import quote

from fixtures import CUBE, CUBE_CORNERS, SOURCE, TRIANGLE, Gltf, ToolCase, grid, png

HALF = sqrt(0.5)
EIGHTH_TURN_ABOUT_Z = [0, 0, sin(radians(22.5)), cos(radians(22.5))]
OBJ_TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl skin\nf 1/1 2/1 3/1\n"


class PublicFiles(ToolCase):
    def test_all_match_independent_readers(self) -> None:
        for record in json.loads(self.public("models/expected.json").read_text()):
            with self.subTest(record["file"]):
                result = self.swarf("inspect", self.public("models/" + record["file"]), "--json")
                self.assertNotRegex(result.stderr, "warning: (?!.*cameras)")
                self.compare(json.loads(result.stdout), record)

    def compare(self, model: Any, record: Any) -> None:
        self.assertEqual(model["triangles"], record["triangles"])
        if "bounds_min" in record:
            box = record["bounds_min"] + record["bounds_max"]
            self.assert_near(model["bounds_min"] + model["bounds_max"], box,
                             1e-4 * max(abs(value) for value in box))
        clips = {clip["name"]: clip["seconds"] for clip in model["clips"]}
        self.assertEqual(len(clips), len(record["clips"]))
        for clip in record["clips"]:
            seconds = clips[clip.get("name", "clip0")]
            self.assertAlmostEqual(seconds, clip.get("seconds", seconds), 3)

    def test_those_with_maps_and_morphs(self) -> None:
        helmet = self.swarf("inspect", self.public("materials/FlightHelmet/FlightHelmet.gltf"))
        self.assertEqual((helmet.stdout.count("\ntexture "), helmet.stderr), (15, ""))
        for name, morphs in (("AnimatedMorphCube/AnimatedMorphCube.gltf", ["thin", "angle"]),
                             ("MorphStressTest.gltf", [f"Key {i}" for i in range(1, 9)]),
                             ("maya_blend_shape_cube_7700_binary.fbx", ["TopH", "TopV"])):
            cooked = self.cooked(self.public("materials/" + name))
            self.assertEqual([item["name"] for item in cooked["morphs"] if item["deltas"]], morphs)
            self.assertEqual([track["name"] for track in cooked["clips"][0]["weights"]], morphs)

    def test_a_skin_needs_no_inverse_binds(self) -> None:
        self.assertGreater(self.inspect(self.public("awkward/skin-without-inverse-binds.glb"))
                           ["joints"], 0)


class Geometry(ToolCase):
    def test_a_mirror_keeps_triangles_facing_out(self) -> None:
        model = Gltf()
        model.add("nodes", mesh=model.mesh(), scale=[-1, 1, 1])
        a, b, c = self.inspect(model, "--time", 0)["pose"]["corners"]
        self.assertGreater((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]), 0)

    def test_quantised_and_sparse_positions(self) -> None:
        model = Gltf()
        model.add("nodes", mesh=model.mesh())
        sparse = {"count": 1, "values": {"bufferView": model.view([(0, 0, -32767)], "h")},
                  "indices": {"bufferView": model.view([(0,)], "B"), "componentType": 5121}}
        points = [[32767 * int(value) for value in point] for point in TRIANGLE]
        model.primitive()["attributes"]["POSITION"] = model.accessor(points, "h", normalized=True,
                                                                     sparse=sparse)
        cooked = self.inspect(model)
        self.assert_near(cooked["bounds_min"] + cooked["bounds_max"], [0, 0, -1, 1, 1, 0])

    def test_strips_count_and_lines_do_not(self) -> None:
        model = Gltf()
        for mode in (1, 5, 6):
            model.add("nodes", mesh=model.mesh(CUBE))
            model.primitive()["mode"] = mode
        self.assertEqual(self.inspect(model)["triangles"], 12)

    def test_a_strip_keeps_its_triangles_facing_one_way(self) -> None:
        model = Gltf()
        model.add("nodes", mesh=model.mesh([(0, 1, 0), (0, 0, 0), (1, 1, 0), (1, 0, 0), (2, 1, 0)]))
        model.primitive()["mode"] = 5
        self.assertEqual({tuple(vertex["normal"]) for vertex in self.cooked(model)["vertices"]},
                         {(0, 0, 1)})

    def test_any_whole_number_may_have_a_point(self) -> None:
        model = Gltf()
        model.add("scenes", nodes=[model.cube("a"), model.cube("b")])
        model.primitive()["material"] = model.add(
            "materials", emissiveTexture={"index": model.texture(png(1, 1), wrapS=33071)})
        model.clip("a", 0, "translation", [0], [(5, 0, 0)])
        model.clip("b", 1, "translation", [0], [(0, 7, 0)])
        first, second = model.json["animations"]
        first["samplers"] += second["samplers"]
        first["channels"] += [{**second["channels"][0], "sampler": 1}]
        real = self.write("real.gltf", json.dumps(json.loads(model.text(), parse_int=float)))
        self.assertEqual(self.cooked(real), self.cooked(model))
        posed = self.inspect(real, "--clip", "a")["pose"]["corners"]
        self.assertEqual([max(axis) for axis in zip(*posed)], [6, 8, 1])

    def test_a_data_uri_may_be_percent_encoded(self) -> None:
        model = Gltf()
        model.add("nodes", mesh=model.mesh([(0, 0, 0), (2, 0, 0), (0, 3, 0)]))
        for uri in ("data:;base64," + quote(base64.b64encode(model.data + b"!"), safe=""),
                    "data:application/octet-stream," + quote(model.data)):
            model.json["buffers"] = [{"uri": uri, "byteLength": len(model.data)}]
            self.assertEqual(self.inspect(model)["bounds_max"], [2, 3, 0])

    def test_extras_may_hold_any_json(self) -> None:
        for extra in (2 ** 64, "name\0"):
            model = Gltf()
            model.add("nodes", mesh=model.mesh(), extras={"id": extra})
            self.assertEqual(self.inspect(model)["triangles"], 1)

    def test_instances_are_drawn_and_solid(self) -> None:
        model = Gltf()
        places = {"TRANSLATION": model.accessor([(0, 0, 0), (5, 0, 0)]),
                  "ROTATION": model.accessor([(0, 0, 0, 127), (0, 0, 90, 90)], "b",
                                             normalized=True),
                  "SCALE": model.accessor([(-1, 1, 1), (2, 1, 1)])}
        model.add("nodes", mesh=model.mesh(), translation=[0, 0, 3],
                  extensions={"EXT_mesh_gpu_instancing": {"attributes": places}})
        cooked = self.inspect(model)
        self.assertEqual((cooked["triangles"], cooked["meshes"]), (2, 1))
        for box in (cooked, cooked["solids"][0]):
            self.assert_near(box["bounds_min"] + box["bounds_max"], [-1, 0, 3, 5, 2, 3])
        self.assertEqual({vertex["normal"][2] for vertex in self.cooked(model)["vertices"]}, {1})

    def test_parts_keep_their_triangles_at_every_level_and_hidden_ones_do_not_count(self) -> None:
        model = Gltf()
        mesh = model.mesh(*grid(12))
        nodes = [model.add("nodes", name=name, mesh=mesh, translation=[x, 0, 0])
                 for name, x in (("spare", 2), ("left", 0), ("right", 1))]
        model.add("nodes", children=nodes[:1],
                  extensions={"KHR_node_visibility": {"visible": False}})
        summary = self.inspect(model)
        self.assertEqual((summary["triangles"], summary["bounds_max"][0], len(summary["solids"])),
                         (576, 2, 2))
        cooked = self.cooked(model)
        (mesh,), (left, right, spare) = cooked["meshes"], cooked["pieces"]
        self.assertLess(len(mesh["lods"][3]), len(mesh["lods"][0]) / 3)
        for lod, shown in enumerate(mesh["lods"]):
            self.assertEqual(shown, left["lods"][lod] + right["lods"][lod])
            for x, piece in enumerate((left, right, spare)):
                places = [cooked["vertices"][i]["position"][0] for i in piece["lods"][lod]]
                self.assertEqual((min(places), max(places)), (x, x + 1))

    def test_robots_simplify_for_crowds(self) -> None:
        for name in ("melee", "bomb", "player"):
            full, half, quarter, last = self.inspect(SOURCE / f"content/models/{name}.glb")["lods"]
            self.assertTrue(full > 1.5 * half > 2.25 * quarter and 30 <= last <= 50, name)


class Clips(ToolCase):
    def moving_corner(self, path: str, values: Any, mode: str, time: float) -> Any:
        model = Gltf()
        model.clip("move", model.add("nodes", mesh=model.mesh()), path, [0, 1], values, mode)
        return self.inspect(model, "--clip", "move", "--time", time)["pose"]["corners"][1]

    def test_every_interpolation_mode(self) -> None:
        low, high = (0, 0, 0), (0, 4, 0)
        self.assert_near(self.moving_corner("translation", [low, high], "LINEAR", 0.25), [1, 1, 0])
        self.assert_near(self.moving_corner("translation", [low, high], "STEP", 0.99), [1, 0, 0])
        self.assert_near(self.moving_corner("translation", [low, high], "STEP", 1), [1, 4, 0])
        curve = [low, low, (0, 0, 8), low, high, low]
        self.assert_near(self.moving_corner("translation", curve, "CUBICSPLINE", 0.25),
                         [1, 0.625, 1.125], 1e-3)

    def test_a_pointer_moves_a_node(self) -> None:
        model = Gltf()
        model.add("nodes")
        model.clip("a", model.add("nodes", mesh=model.mesh()), "", [0, 1], [(0, 0, 0), (5, 0, 0)])
        model.json["animations"][0]["channels"][0]["target"] = {"path": "pointer", "extensions": {
            "KHR_animation_pointer": {"pointer": "/nodes/1/translation"}}}
        self.assert_near(self.inspect(model, "--clip", "a", "--time", 1)["pose"]["corners"][0],
                         [5, 0, 0])

    def test_a_wide_turn_keeps_an_even_speed(self) -> None:
        turn = [(0, 0, 0, 1), (0, 0, sin(radians(80)), cos(radians(80)))]
        self.assert_near(self.moving_corner("rotation", turn, "LINEAR", 0.2),
                         [cos(radians(32)), sin(radians(32)), 0], 1e-3)

    def test_nodes_of_one_name_stay_apart(self) -> None:
        model = Gltf()
        model.add("nodes", name="twin", mesh=model.mesh())
        model.clip("rise", model.add("nodes", name="twin", mesh=0, translation=[5, 0, 0]),
                   "translation", [0], [(5, 3, 0)])
        corners = self.inspect(model, "--clip", "rise")["pose"]["corners"]
        self.assertEqual({(x > 2, y > 2) for x, y, _ in corners}, {(False, False), (True, True)})

    def test_a_node_may_grow_from_nothing(self) -> None:
        model = Gltf()
        node = model.add("nodes", mesh=model.mesh(), scale=[0, 0, 0], translation=[1, 0, 0])
        model.clip("grow", node, "scale", [0, 1], [(0, 0, 0), (2, 2, 2)])
        corners = self.inspect(model, "--clip", "grow", "--time", 1)["pose"]["corners"]
        self.assert_near(corners[1], [3, 0, 0], 1e-2)

    def test_two_skins_may_bind_one_joint_differently(self) -> None:
        model = Gltf()
        bone = model.add("nodes", name="bone", scale=[100, 100, 100])
        mesh = model.mesh(JOINTS_0=model.accessor([(1, 0, 0, 0)] * 3, "B"),
                          WEIGHTS_0=model.accessor([(255, 0, 0, 0)] * 3, "B", normalized=True))
        root = model.add("nodes", name="root", children=[bone])
        for shift in (0, 0.07):
            bind = [0.01, 0, 0, 0, 0, 0.01, 0, 0, 0, 0, 0.01, 0, 0, 0, shift, 1]
            still = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
            skin = model.add("skins", joints=[root, bone],
                             inverseBindMatrices=model.accessor([still, bind]))
            model.add("nodes", mesh=mesh, skin=skin, translation=[99, 0, 0])
        model.clip("rise", bone, "translation", [0], [(0, 2, 0)])
        corners = self.inspect(model, "--clip", "rise")["pose"]["corners"]
        self.assertEqual(sorted(tuple(round(value, 3) for value in corner) for corner in corners),
                         sorted((x, y + 2, z) for x, y, _ in TRIANGLE for z in (0, 7)))


class Textures(ToolCase):
    def test_found_despite_the_authors_path(self) -> None:
        self.write("Maps/Skin 1.PNG", png(5, 3))
        self.write("textures/other.png", png(5, 3))
        path = self.write("thing.obj", ("mtllib THING.MTL\n" + OBJ_TRIANGLE).encode("utf-16"))
        for reference in (r"maps\skin 1.png", r"C:\Users\me\maps\Skin 1.png", "/gone/other.tga"):
            self.write("thing.mtl", f"\ufeffnewmtl skin\r\nmap_Kd {reference}\r\n")
            result = self.swarf("inspect", path)
            self.assertIn(": 5 x 3", result.stdout)
            self.assertEqual(result.stderr, "")

    def test_a_missing_one_warns_and_leaves_a_placeholder(self) -> None:
        path = self.write("thing.obj", "mtllib thing.mtl\n" + OBJ_TRIANGLE)
        self.assertIn("thing.mtl was not found", self.swarf("inspect", path).stderr)
        self.write("thing.mtl", "newmtl skin\nmap_Kd gone.png\n")
        result = self.swarf("inspect", path)
        self.assertRegex(result.stderr, r"warning: .*thing.obj: .*gone.png")
        self.assertIn("gone.png: 64 x 64", result.stdout)

    def test_an_escaped_name_and_a_huge_image(self) -> None:
        self.write("bïg one.png", png(4096, 4))
        model = Gltf()
        model.add("nodes", mesh=model.mesh())
        texture = model.add("textures", source=model.add("images", uri="b%C3%AFg%20one.png"))
        model.primitive()["material"] = model.add(
            "materials", pbrMetallicRoughness={"baseColorTexture": {"index": texture}})
        result = self.swarf("inspect", self.write("a.gltf", model))
        self.assertIn(": 2048 x 2", result.stdout)
        self.assertIn("bïg one.png is cut from 4096 x 4 to 2048 x 2", result.stderr)

    def test_large_ones_stay_whole_until_they_do_not_fit_and_then_say_so(self) -> None:
        model = Gltf()
        large = png(2048, 2048)
        for i in range(17):
            self.write(f"{i}.png", large)
            texture = model.add("textures", source=model.add("images", uri=f"{i}.png"))
            model.add("nodes", mesh=model.mesh())
            model.primitive()["material"] = model.add(
                "materials", pbrMetallicRoughness={"baseColorTexture": {"index": texture}})
        result = self.swarf("inspect", self.write("a.gltf", model))
        self.assertEqual(result.stdout.count(": 2048 x 2048"), 15)
        self.assertEqual(result.stdout.count(": 1024 x 1024"), 2)
        self.assertEqual(result.stderr.count("is cut from 2048 x 2048 to 1024 x 1024"), 2)


class Losses(ToolCase):
    def test_all_that_a_gltf_file_loses_is_named_once(self) -> None:
        model = Gltf()
        shades = model.accessor(TRIANGLE)
        shown = [model.add("nodes", mesh=model.mesh(COLOR_1=shades)) for _ in range(3)]
        model.primitive()["mode"] = 1
        model.add("nodes", camera=model.add("cameras"))
        model.add("scenes", nodes=shown)
        model.clip("a", 0, "pointer", [0], [(1, 1, 1)])
        model.json["animations"][0]["channels"][0]["target"]["extensions"] = {
            "KHR_animation_pointer": {"pointer": "/materials/0/emissiveFactor"}}
        model.json["extensionsUsed"] = ["KHR_materials_sheen", "KHR_materials_unlit"]
        self.cooked(model, "lines", "cameras", "main scene", "/materials/0/emissiveFactor", "sheen",
                    "COLOR_1")

    def test_so_is_what_an_obj_file_loses(self) -> None:
        self.write("in/a.png", png(1, 1))
        self.write("in/a.mtl", "newmtl skin\nmap_Ks a.png\nmap_Ps a.png\nmap_Kd -mm 0 2 a.png\n")
        path = self.write("in/a.obj", "mtllib a.mtl\n" + OBJ_TRIANGLE + "l 1 2\n")
        self.cooked(path, "specular maps", "map_Ps", "-mm", "lines")

    def test_an_unknown_required_extension_is_refused_by_name(self) -> None:
        model = Gltf()
        model.add("nodes", mesh=model.mesh())
        model.json["extensionsRequired"] = ["KHR_texture_basisu", "KHR_materials_unlit", "EXT_own"]
        self.assert_refused(model, "requires KHR_texture_basisu and EXT_own")


class Lights(ToolCase):
    CANDELA_A_WATT = 54.3514

    def lamp_range(self, intensity: float, generator: str = "", sun: float = 0,
                   **scene: str) -> float:
        model = Gltf()
        lights = [{"type": "point", "intensity": intensity}]
        lights += [{"type": "directional", "intensity": sun}] if sun else []
        model.json["extensions"] = {"KHR_lights_punctual": {"lights": lights}}
        model.json["asset"]["generator"] = generator
        model.add("scenes", extras=scene, nodes=[
            model.add("nodes", extensions={"KHR_lights_punctual": {"light": float(i)}})
            for i in range(len(lights))])
        return round(float(self.inspect(model)["lights"][0]["range"]), 1)

    def test_lamps_are_in_candela(self) -> None:
        for watts, metres in ((10, 1.5), (100, 4.8), (1000, 15.1)):
            self.assertEqual(self.lamp_range(watts * self.CANDELA_A_WATT), metres)
        for sun in (0, 2049):
            self.assertEqual(self.lamp_range(100 * self.CANDELA_A_WATT,
                                             "Khronos glTF Blender I/O v4.2.57", sun), 4.8)

    def test_a_few_candela_are_as_bright_as_on_the_web_unless_the_file_means_them(self) -> None:
        self.assertEqual(self.lamp_range(8, "THREE.GLTFExporter", sun=3), 4.8)
        self.assertIn("lamp_units", self.swarf("inspect", "model.gltf").stderr)
        self.assertEqual(self.lamp_range(8, sun=2049), 0.2)
        self.assertEqual(self.lamp_range(8, lamp_units="candela"), 0.2)
        self.assertEqual(self.lamp_range(8, "Khronos glTF Blender I/O v4.2.57"), 0.2)

    def test_a_range_makes_no_lamp_brighter(self) -> None:
        model = Gltf()
        lights = [{"type": "point", "intensity": watts * self.CANDELA_A_WATT, "range": 9.55}
                  for watts in (400, 100, 1)]
        model.json["extensions"] = {"KHR_lights_punctual": {"lights": lights}}
        for index in range(len(lights)):
            model.add("nodes", extensions={"KHR_lights_punctual": {"light": index}})
        found = self.inspect(model)["lights"]
        self.assert_near([light["range"] for light in found], [9.55, 9.55, 1.43], 0.01)
        self.assert_near([light["strength"] for light in found], [2, 0.5, 0.22], 0.01)

    def test_a_spot_keeps_its_inner_cone(self) -> None:
        for extras, core in (({}, 0.75), ({"core": 0.25}, 0.25)):
            model = Gltf()
            cone = {"innerConeAngle": 0.3, "outerConeAngle": 0.4}
            model.json["extensions"] = {"KHR_lights_punctual": {"lights": [
                {"type": "spot", "intensity": 1000, "spot": cone}]}}
            model.add("nodes", extras=extras, extensions={"KHR_lights_punctual": {"light": 0}})
            self.assert_near([self.inspect(model)["lights"][0]["core"]], [core])

    def test_unless_blender_wrote_them_in_watts(self) -> None:
        blender = "Khronos glTF Blender I/O v3.4.50"
        self.assertEqual(self.lamp_range(100, blender, lamp_units="watts"), 4.8)
        self.assertEqual(self.lamp_range(100, blender, sun=3), 4.8)
        self.assertEqual(self.lamp_range(100, "Khronos glTF Blender I/O v1.8.19"), 4.8)
        self.write("model.json", "{}")
        self.assertEqual(self.lamp_range(100, blender), 4.8)
        self.assertEqual(self.lamp_range(100 * self.CANDELA_A_WATT, blender, lamp_units="candela"),
                         4.8)


class Levels(ToolCase):
    def test_properties_decide_what_an_object_is(self) -> None:
        level = Gltf()
        properties: Any = {"lives": -3, "open": True, "to": [1, 2, 3], "story": "é" * 2000}
        level.add("nodes", name="Start", translation=[0, 0, 4], rotation=[0, HALF, 0, HALF],
                  extras={"type": " player_start", **properties})
        level.cube("Wall")
        level.cube("Bush", extras={"solid": False})
        level.cube("Door", extras={"type": "door"})
        level.cube("Zone", extras={"type": "trigger", "collider": "box"}, scale=[2, 3, 4])
        level.cube("Crate", extras={"collider": "Hull"})
        level.cube("Walk", extras={"type": "navmesh"})
        cooked = self.inspect(level)
        door, start, zone = cooked["entities"]
        self.assertEqual((start["type"], start["position"], start["properties"]),
                         ("player_start", [0, 0, 4], properties))
        self.assertAlmostEqual(start["yaw"], radians(90), 5)
        self.assertEqual((door["name"], zone["bounds_max"]), ("Door", [2, 3, 4]))
        self.assertEqual([item["name"] for item in cooked["colliders"]], ["Crate"])
        self.assertEqual([item["name"] for item in cooked["solids"]], ["Door", "Wall"])
        self.assertEqual((cooked["lods"][0], cooked["navmesh_polygons"]), (36, 12))

    def test_shear_makes_a_hull_and_scale_alone_does_not(self) -> None:
        level = Gltf()
        child = level.cube("a", extras={"collider": "box"}, rotation=EIGHTH_TURN_ABOUT_Z)
        level.add("nodes", children=[child], scale=[3, 1, 1])
        level.cube("b", extras={"collider": "box"}, rotation=EIGHTH_TURN_ABOUT_Z, scale=[-3, 1, 1])
        level.cube("c", extras={"collider": "capsule"}, scale=[1, 1, 5])
        level.add("nodes", name="d", extras={"collider": "sphere"}, scale=[2, 2, 2])
        level.add("nodes", name="e", extras={"collider": "sphere"}, scale=[2, 1, 2])
        expected = [("hull", [6 * HALF, 2 * HALF, 1]), ("box", [4 * HALF, 4 * HALF, 1]),
                    ("capsule", [1, 1, 5]), ("sphere", [2, 2, 2]), ("hull", [2, 1, 2])]
        colliders = self.inspect(level)["colliders"]
        for collider, (shape, reach) in zip(colliders, expected, strict=True):
            self.assertEqual(collider["shape"], shape)
            self.assert_near(collider["bounds_max"], reach)

    def test_a_written_world_matrix_wins(self) -> None:
        level = Gltf()
        child = level.cube("child", extras={"collider": "box"}, translation=[0, 1, 0])
        level.add("nodes", children=[child], translation=[50, 0, 0],
                  extras={"swarf_world": "2 0 0 0 0 1 0 0 0 0 1 0 7 8 9 1"})
        self.assert_near(self.inspect(level)["colliders"][0]["bounds_max"], [9, 10, 10])

    def test_far_objects_stay_apart_and_take_the_light_map(self) -> None:
        level = Gltf()
        uv = level.accessor([(0, 0)] * len(CUBE))
        mesh = level.mesh(CUBE, CUBE_CORNERS, TEXCOORD_1=uv)
        for x in (0, 3, 6):
            level.add("nodes", mesh=mesh, translation=[x, 0, 0])
        self.assertEqual(self.inspect(level)["meshes"], 1)
        level.add("nodes", mesh=mesh, translation=[40, 0, 0])
        self.write("model.light.png", png(2, 2))
        cooked = self.inspect(level)
        self.assertEqual((cooked["meshes"], cooked["light_map"]), (4, True))


if __name__ == "__main__":
    unittest.main()
