"""Morph targets, from a file to the cooked model."""

import unittest
from math import nan, sqrt
from typing import Any

from fixtures import Gltf, Rows, ToolCase, binary_fbx, grid

STILL = (0, 0, 0)
LIFT = [STILL, STILL, (0, 0, 1)]


def morphed(model: Gltf, names: list[str], *targets: Rows, **mesh: Any) -> int:
    index = model.mesh(**mesh)
    model.primitive()["targets"] = [{"POSITION": model.accessor(rows)} for rows in targets]
    model.json["meshes"][index]["extras"] = {"targetNames": names}
    return index


# A triangle with a shape that has no normals, as Maya writes it, and a clip of one second.
FBX = """FBXHeaderExtension: {
FBXVersion: 7500
}
GlobalSettings: {
Properties70: {
P: "UnitScaleFactor", "double", "Number", "",100.0
}
}
Objects: {
Geometry: 1, "Geometry::", "Mesh" {
Vertices: *9 {a: 0,0,0,1,0,0,0,1,0}
PolygonVertexIndex: *3 {a: 0,1,-3}
}
Geometry: 2, "Geometry::lift", "Shape" {
Indexes: *1 {a: 2}
Vertices: *3 {a: 0,0,1}
}
Model: 3, "Model::face", "Mesh" {
Version: 232
}
Deformer: 4, "Deformer::shapes", "BlendShape" {
Version: 100
}
Deformer: 5, "SubDeformer::shapes.lift", "BlendShapeChannel" {
DeformPercent: 25
}
AnimationStack: 6, "AnimStack::talk", "" {
Version: 100
}
AnimationLayer: 7, "AnimLayer::", "" {
Version: 100
}
AnimationCurveNode: 8, "AnimCurveNode::DeformPercent", "" {
Version: 100
}
AnimationCurve: 9, "AnimCurve::", "" {
KeyTime: *2 {a: 0,46186158000}
KeyValueFloat: *2 {a: 0,50}
}
}
Connections: {
C: "OO",3,0
C: "OO",1,3
C: "OO",4,1
C: "OO",5,4
C: "OO",2,5
C: "OO",7,6
C: "OO",8,7
C: "OP",8,5,"DeformPercent"
C: "OP",9,8,"d|DeformPercent"
}
"""
SECOND_DEFORMER = """Geometry: 12, "Geometry::wide", "Shape" {
Indexes: *1 {a: 1}
Vertices: *3 {a: 1,0,0}
}
Deformer: 14, "Deformer::more", "BlendShape" {
Version: 100
}
Deformer: 15, "SubDeformer::more.wide", "BlendShapeChannel" {
DeformPercent: 0
}
"""


class Morphs(ToolCase):
    def test_deltas_follow_their_node_and_count_in_the_bounds(self) -> None:
        model = Gltf()
        mesh = model.mesh(NORMAL=model.accessor([(0, 0, 1)] * 3))
        sparse = {"count": 1, "values": {"bufferView": model.view([(1, 0, 0)], "f")},
                  "indices": {"bufferView": model.view([(1,)], "B"), "componentType": 5121}}
        delta = model.add("accessors", count=3, componentType=5126, type="VEC3", sparse=sparse)
        model.primitive()["targets"] = [{"POSITION": delta, "NORMAL": delta}]
        model.json["meshes"][0]["weights"] = [0.9]
        model.add("nodes", mesh=mesh, scale=[-2, 1, 1], weights=[0.5])
        cooked = self.cooked(model)
        (morph,) = cooked["morphs"]
        (delta_of,) = morph["deltas"]
        self.assertEqual((morph["weight"], cooked["vertices"][delta_of["vertex"]]["position"]),
                         (0.5, [-2, 0, 0]))
        self.assert_near(delta_of["position"] + delta_of["normal"], [-2, 0, 0, -0.5, 0, 0])
        self.assertEqual((self.inspect(model)["bounds_min"][0], cooked["meshes"][0]["bounds"][0]),
                         (-3, -4))

    def test_flat_normals_turn_with_a_morph(self) -> None:
        model = Gltf()
        model.add("nodes", mesh=morphed(model, ["lift"], LIFT))
        deltas = self.cooked(model)["morphs"][0]["deltas"]
        self.assertEqual(len(deltas), 3)
        for delta in deltas:
            self.assert_near(delta["normal"], [0, -sqrt(0.5), sqrt(0.5) - 1], 2e-3)

    def test_clips_of_every_interpolation(self) -> None:
        for mode, values, middle in (("LINEAR", [0, 1, 2, 1], 1), ("STEP", [0, 1, 2, 1], 0),
                                     ("CUBICSPLINE", [0, 0, 0, 1, 4, 0, 0, 0, 2, 1, 0, 0], 1.5)):
            model = Gltf()
            node = model.add("nodes", mesh=morphed(model, ["a", "b"], LIFT, LIFT))
            model.clip("talk", node, "weights", [0, 1], [(value,) for value in values], mode)
            for clip, most in ((("--clip", "talk", "--time", 0.5), middle + 1), (("--time", 0), 0)):
                corners = self.inspect(model, *clip)["pose"]["corners"]
                self.assertAlmostEqual(max(z for _, _, z in corners), most, 3, mode)
            self.assertGreaterEqual(self.cooked(model)["meshes"][0]["bounds"][5], 3)

    def test_a_pointer_may_name_one_weight(self) -> None:
        model = Gltf()
        model.clip("talk", model.add("nodes", mesh=morphed(model, ["a", "b"], LIFT, LIFT)), "",
                   [0, 1], [(0,), (1,)])
        model.json["animations"][0]["channels"][0]["target"] = {"path": "pointer", "extensions": {
            "KHR_animation_pointer": {"pointer": "/nodes/0/weights/1"}}}
        (track,) = self.cooked(model)["clips"][0]["weights"]
        self.assertEqual((track["name"], track["values"]), ("b", [0, 1]))

    def test_those_of_one_name_are_one_unless_they_move_differently(self) -> None:
        model = Gltf()
        mesh = morphed(model, ["smile"], LIFT)
        nodes = [model.add("nodes", name=name, mesh=mesh, translation=[2 * x, 0, 0])
                 for x, name in enumerate(("face", "teeth", "twin"))]
        model.clip("grin", nodes[2], "weights", [0], [(1,)])
        cooked = self.cooked(model)
        self.assertEqual([(morph["name"], len(morph["deltas"])) for morph in cooked["morphs"]],
                         [("smile", 6), ("twin.smile", 3)])
        self.assertEqual(cooked["clips"][0]["weights"][0]["name"], "twin.smile")
        self.assertEqual(self.inspect(model)["morphs"], ["smile", "twin.smile"])

    def test_a_bump_that_is_flat_at_rest_survives_every_level_of_detail(self) -> None:
        model = Gltf()
        points, corners = grid(16)
        bump = [(0, 0, float(point == (0.5, 0.5, 0))) for point in points]
        model.add("nodes", mesh=morphed(model, ["bump"], bump, points=points, corners=corners,
                                        NORMAL=model.accessor([(0, 0, 1)] * len(points))))
        cooked = self.cooked(model)
        moved = {delta["vertex"] for delta in cooked["morphs"][0]["deltas"]}
        lods = cooked["meshes"][0]["lods"]
        self.assertLess(len(lods[2]), len(lods[0]) / 2)
        self.assertEqual([sum(corner in moved for corner in lod) for lod in lods], [6] * 4)
        self.assertEqual({tuple(cooked["vertices"][i]["position"]) for i in moved}, {(0.5, 0.5, 0)})

    def test_a_blend_shape_needs_no_normals(self) -> None:
        cooked = self.cooked(self.write("a.fbx", FBX))
        (morph,), (clip,) = cooked["morphs"], cooked["clips"]
        self.assertEqual((morph["name"], morph["weight"], clip["seconds"],
                          clip["weights"][0]["values"]), ("lift", 0.25, 1, [0, 0.5]))
        self.assertEqual(sorted(delta["position"][2] for delta in morph["deltas"]), [0, 0, 1])
        self.assert_near(morph["deltas"][0]["normal"], [0, -sqrt(0.5), sqrt(0.5) - 1], 2e-3)

    def test_keys_reach_the_shapes_of_a_second_deformer(self) -> None:
        text = FBX.replace("AnimationStack: 6", SECOND_DEFORMER + "AnimationStack: 6")
        text = text.replace('C: "OO",7,6',
                            'C: "OO",15,14\nC: "OO",14,1\nC: "OO",12,15\nC: "OO",7,6')
        for channel, weights in ((5, {"lift": 0.5, "wide": 0}), (15, {"lift": 0.25, "wide": 0.5})):
            keyed = text.replace('"OP",8,5', f'"OP",8,{channel}')
            for contents in (keyed.encode(), binary_fbx(keyed)):
                pose = self.inspect(self.write("a.fbx", contents), "--clip", "talk", "--time", 1)
                self.assertEqual(pose["pose"]["morphs"], weights)

    def test_bad_ones_are_refused(self) -> None:
        for target, values, cause in ((LIFT[:2], [(0,), (1,)], "does not fit the 3 vertices"),
                                      ([(nan, 0, 0)] * 3, [(0,), (1,)], "moves vertex 0"),
                                      (LIFT, [(0,)], "do not fit their 2 times")):
            model = Gltf()
            model.clip("a", model.add("nodes", mesh=morphed(model, [], target)), "weights", [0, 1],
                       values)
            self.assert_refused(model, cause)


if __name__ == "__main__":
    unittest.main()
