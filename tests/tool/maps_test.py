"""What the importers make of materials and their maps."""

import unittest
from math import pi
from typing import Any

from fixtures import SOURCE, TRIANGLE, Gltf, ToolCase, binary_fbx, picture, png

COLOR, EMISSIVE, NORMAL, FINISH, OCCLUSION = range(5)
OPAQUE, MASK, BLEND = range(3)
REPEAT, CLAMP, MIRROR = range(3)
BLACK, WHITE, RED, FLAT = (0, 0, 0, 255), (255,) * 4, (255, 0, 0, 255), (128, 128, 255, 255)


def sampled_at(cooked: Any, kind: int) -> list[float]:
    """Where a map is read at the corner (1, 0, 0)."""
    place = cooked["materials"][0]["maps"][kind]
    vertex = next(vertex for vertex in cooked["vertices"] if vertex["position"][0] == 1)
    u, v = vertex["light_uv" if place["uv_set"] else "uv"]
    a, b, c, d, e, f = place["transform"]
    return [a * u + b * v + c, d * u + e * v + f]


class GltfMaps(ToolCase):
    def setUp(self) -> None:
        super().setUp()
        self.model = Gltf()
        sets = {f"TEXCOORD_{i}": self.model.accessor([(0, 0), (i + 1, 0.5), (0, 1)])
                for i in range(3)}
        self.model.add("nodes", mesh=self.model.mesh(**sets))

    def info(self, pixel: Any = RED, uv_set: int = 0, **transform: Any) -> Any:
        return {"index": self.model.texture(png(1, 1, pixel)), "texCoord": uv_set,
                "extensions": {"KHR_texture_transform": transform}}

    def painted(self, *warnings: str, **material: Any) -> Any:
        self.model.primitive()["material"] = self.model.add("materials", **material)
        return self.cooked(self.model, *warnings)

    def test_each_of_the_five_has_its_own_set_and_transform(self) -> None:
        cooked = self.painted(
            pbrMetallicRoughness={
                "baseColorTexture": self.info(uv_set=2, scale=[2, 4], offset=[1, 0]),
                "metallicRoughnessTexture": self.info((0, 51, 255, 255), 2, rotation=pi / 2)},
            emissiveTexture=self.info(texCoord=1, offset=[0, 2]),
            normalTexture={**self.info(FLAT, 2, scale=[2, 4], offset=[1, 0]), "scale": 0.5},
            occlusionTexture={**self.info(uv_set=1), "strength": 0.25})
        for kind, place in ((COLOR, [7, 2]), (NORMAL, [7, 2]), (FINISH, [0.5, -3]),
                            (EMISSIVE, [2, 2.5]), (OCCLUSION, [2, 0.5])):
            self.assert_near(sampled_at(cooked, kind), place)
        material = cooked["materials"][0]
        self.assertEqual([place["is_data"] for place in material["maps"]], [0, 0, 1, 1, 1])
        self.assertEqual((material["normal_scale"], material["occlusion_strength"]), (0.5, 0.25))
        self.assert_near(material["finish_mean"], [0.2, 1])

    def test_a_map_that_would_need_a_third_set_is_named(self) -> None:
        self.write("model.light.png", png(2, 2))
        cooked = self.painted("images[1], which needs a third UV set", emissiveTexture=self.info(),
                              normalTexture=self.info(uv_set=2),
                              occlusionTexture=self.info(uv_set=1))
        self.assertEqual(cooked["materials"][0]["maps"][NORMAL]["texture"], -1)
        self.assert_near(sampled_at(cooked, OCCLUSION), [2, 0.5])

    def test_one_picture_may_have_several_samplers(self) -> None:
        first = self.model.texture(png(1, 1), wrapS=33648, wrapT=33071, minFilter=9729)
        second = self.model.add("textures", source=0, sampler=self.model.add(
            "samplers", wrapS=33071, magFilter=9728, minFilter=9984))
        maps = self.painted(pbrMetallicRoughness={"baseColorTexture": {"index": first}},
                            emissiveTexture={"index": second})["materials"][0]["maps"]
        self.assertEqual([(place["wrap"], place["nearest"], place["nearest_reduced"],
                           place["no_mipmaps"]) for place in maps[:2]],
                         [([MIRROR, CLAMP], 0, 0, 1), ([CLAMP, REPEAT], 1, 1, 0)])

    def test_a_missing_map_of_data_warns_and_leaves_no_metal(self) -> None:
        gone = {"index": self.model.add("textures", source=self.model.add("images", uri="a.png"))}
        material = self.painted("a.png", pbrMetallicRoughness={"metallicRoughnessTexture": gone})[
            "materials"][0]
        self.assertEqual((material["maps"][FINISH]["texture"], material["metallic"]), (-1, 0))

    def test_webp_needs_no_other_picture(self) -> None:
        self.write("green.webp", (SOURCE / "tests/fixtures/models/green.webp").read_bytes())
        source = {"source": self.model.add("images", uri="green.webp")}
        texture = self.model.add("textures", extensions={"EXT_texture_webp": source})
        self.model.json["extensionsRequired"] = ["EXT_texture_webp"]
        maps = self.painted(emissiveTexture={"index": texture})["materials"][0]["maps"]
        self.assertAlmostEqual(maps[EMISSIVE]["pixels"][-1][1], 200, delta=3)

    def test_glass_stays_apart_to_be_sorted(self) -> None:
        self.model.add("nodes", mesh=0, translation=[0, 0, 1])
        cooked = self.painted(extensions={"KHR_materials_transmission": {"transmissionFactor": 1}})
        self.assertEqual((cooked["materials"][0]["transmission"], len(cooked["meshes"])), (1, 2))

    def test_a_frame_round_a_pane_stays_solid(self) -> None:
        panes = {"index": self.model.texture(picture([[BLACK, RED]]))}
        material = self.painted(extensions={"KHR_materials_transmission": {
            "transmissionFactor": 1, "transmissionTexture": panes}})["materials"][0]
        frame, pane = material["maps"][COLOR]["pixels"]
        self.assertEqual((material["alpha"], frame[3], pane[3] < 40), (BLEND, 255, True))

    def test_specular_and_gloss_become_metal_and_roughness(self) -> None:
        wood, gold = (150, 90, 30, 255), (255, 200, 80, 255)
        diffuse = {"index": self.model.texture(picture([[wood, BLACK]]))}
        specular = {"index": self.model.texture(picture([[(50, 50, 50, 51), gold]]))}
        cooked = self.painted(extensions={"KHR_materials_pbrSpecularGlossiness": {
            "diffuseTexture": diffuse, "specularGlossinessTexture": specular}})
        maps = cooked["materials"][0]["maps"]
        self.assert_near(sum(maps[COLOR]["pixels"], []), wood + gold, 2)
        self.assertEqual([pixel[1:3] for pixel in maps[FINISH]["pixels"]], [[204, 0], [0, 255]])

    def test_given_tangents_follow_a_mirror(self) -> None:
        self.model.primitive()["attributes"].update(
            NORMAL=self.model.accessor([(0, 0, 1)] * 3),
            TANGENT=self.model.accessor([(1, 0, 0, 1)] * 3))
        self.model.add("nodes", mesh=0, scale=[-3, 1, 1], translation=[-1, 0, 0])
        self.assertNotIn("tangent", self.painted()["vertices"][0])
        cooked = self.painted(normalTexture=self.info(FLAT))
        self.assertEqual({(vertex["position"][0] < 0, *vertex["tangent"])
                          for vertex in cooked["vertices"]},
                         {(False, 1, 0, 0, 1), (True, -1, 0, 0, -1)})

    def test_vertices_may_be_wholly_clear(self) -> None:
        self.model.primitive()["attributes"]["COLOR_0"] = self.model.accessor(
            [(255, 0, 0, 0)] * len(TRIANGLE), "B", normalized=True)
        self.assertEqual(self.cooked(self.model)["vertices"][0]["color"], [1, 0, 0, 0])


class ObjMaps(ToolCase):
    def painted(self, statements: str, *warnings: str, **pictures: Any) -> Any:
        for name, rows in {"red": [[RED]], **pictures}.items():
            self.write(f"{name}.png", picture(rows))
        self.write("a.mtl", statements.replace("newmtl", "newmtl my skin").replace("\n", "\r\n"))
        corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0.25\nvt 0 1\n"
        path = self.write("a.obj", f"mtllib a.mtl\n{corners}usemtl my skin\nf 1/1 2/2 3/3\n")
        self.cooked_model = self.cooked(path, *warnings)
        return self.cooked_model["materials"][0]

    def test_options_place_each_map(self) -> None:
        self.write("2 reds.png", png(1, 1))
        maps = self.painted("newmtl\n\tmap_Kd -blendu on -s 2 3 -o 0.5 -1 0 -clamp on 2 reds.png\n"
                            "MAP_KE -o 1 -mm 0 1 \"red.png\"\n")["maps"]
        self.assert_near(sampled_at(self.cooked_model, COLOR), [2.5, 1 - (0.75 - 1)])
        self.assert_near(sampled_at(self.cooked_model, EMISSIVE), [2, 1 - 0.25])
        self.assertEqual([(place["name"], place["wrap"]) for place in maps[:2]],
                         [("2 reds.png", [CLAMP, CLAMP]), ("red.png", [REPEAT, REPEAT])])

    def test_an_opacity_map_cuts_or_blends(self) -> None:
        for option, row, mode, alphas in (("", [BLACK, WHITE], MASK, [0, 255]),
                                          ("", [(0, 0, 0, 255), (9, 9, 9, 0)], MASK, [255, 0]),
                                          ("", [(99, 99, 99, 255)], BLEND, [99]),
                                          ("-imfchan r", [RED, BLACK], MASK, [255, 0])):
            material = self.painted(f"newmtl\nmap_Kd red.png\nmap_d {option} mask.png", mask=[row])
            self.assertEqual((material["alpha"], material["maps"][COLOR]["pixels"]),
                             (mode, [[255, 0, 0, alpha] for alpha in alphas]))
        self.assertEqual(self.painted("newmtl\nmap_Kd red.png\nmap_d red.png")["alpha"], OPAQUE)

    def test_a_bump_map_holds_normals_or_heights(self) -> None:
        for keyword in ("map_Bump", "bump", "norm"):
            material = self.painted(f"newmtl\n{keyword} -bm 0.5 flat.png", flat=[[FLAT]])
            self.assertEqual((material["maps"][NORMAL]["pixels"], material["normal_scale"]),
                             ([list(FLAT)], 0.5))
        rising = [[(100 * (x + 1 - y),) * 3 + (255,) for x in range(2)] for y in range(2)]
        x, y, z, _ = self.painted("newmtl\nbump -clamp on slope.png", slope=rising)[
            "maps"][NORMAL]["pixels"][0]
        self.assertTrue(x < 128 and y < 128 and z > 250, "it rises to the right and upwards")

    def test_roughness_and_metal(self) -> None:
        grey = [[(51, 51, 51, 255)]]
        material = self.painted("newmtl\nPr 0.125\nPm 0.75")
        self.assertEqual((material["roughness"], material["metallic"]), (0.125, 0.75))
        for statements, finish in (("newmtl\nmap_Pr grey.png\nmap_Pm grey.png", [0.2, 0.2]),
                                   ("newmtl\nPr 0.5\nmap_Pm grey.png", [0.5, 0.2]),
                                   ("newmtl\nmap_Ns grey.png", [0.8, 0]),
                                   ("# Blender\nnewmtl\nmap_Ns grey.png\nrefl grey.png",
                                    [0.2, 0.2])):
            material = self.painted(statements, grey=grey)
            _, roughness, metal, _ = material["maps"][FINISH]["pixels"][0]
            self.assert_near([material["roughness"] * roughness / 255,
                              material["metallic"] * metal / 255], finish)


class FbxMaps(ToolCase):
    TEXT = """FBXHeaderExtension: {
FBXVersion: 7500
}
Objects: {
Geometry: 1, "Geometry::", "Mesh" {
Vertices: *9 {a: 0,0,0,1,0,0,0,1,0}
PolygonVertexIndex: *3 {a: 0,1,-3}
LayerElementMaterial: 0 {
MappingInformationType: "AllSame"
ReferenceInformationType: "IndexToDirect"
Materials: *1 {a: 0}
}
Layer: 0 {
LayerElement: {
Type: "LayerElementMaterial"
TypedIndex: 0
}
}
}
Model: 2, "Model::sign", "Mesh" {
Version: 232
}
Material: 3, "Material::paint", "" {
Version: 102
}
Texture: 4, "Texture::words", "" {
Properties70: {
P: "WrapModeU", "enum", "", "",%d
P: "WrapModeV", "enum", "", "",%d
}
RelativeFilename: "a.png"
}
}
Connections: {
C: "OO",2,0
C: "OO",1,2
C: "OO",3,2
C: "OP",4,3,"DiffuseColor"
}
"""

    def test_a_texture_is_clamped_on_either_axis(self) -> None:
        self.write("a.png", png(1, 1))
        for modes in ((REPEAT, CLAMP), (CLAMP, REPEAT)):
            for contents in ((self.TEXT % modes).encode(), binary_fbx(self.TEXT % modes)):
                cooked = self.cooked(self.write("a.fbx", contents))
                self.assertEqual(tuple(cooked["materials"][0]["maps"][COLOR]["wrap"]), modes)


if __name__ == "__main__":
    unittest.main()
