"""Draws a model's face for the dialogue box, with a depth buffer and the preview's lights."""

from pathlib import Path

import numpy as np
from mathutils import Color, Matrix, Vector
from mathutils.geometry import normal
from PIL import Image, ImageDraw

from kit.model import Model
from kit.paint import linear
from kit.parts import Point
from kit.pose import Pose, rotation
from kit.preview import lit

SIZE = 512
FOLDER = Path("content/ui/portraits")


def portrait(model: Model, name: str, middle: Point, width: float, backdrop: str) -> None:
    view = rotation((8, -22, 0)).to_matrix().to_4x4() @ Matrix.Translation(-Vector(middle))
    x, y = np.meshgrid(np.linspace(-0.5, 0.5, SIZE), np.linspace(0.5, -0.5, SIZE))
    picture = np.clip(1 - 1.35 * np.hypot(x, y), 0.05, 1)[..., None] * np.array(
        list(bytes.fromhex(backdrop[1:])))
    depth = np.full((SIZE, SIZE), -np.inf)
    for face in (lit(face, view) for face in model.posed(model.solve(Pose()))):
        corners = [corner / width for corner in face.corners]
        facing = normal(corners)
        if facing.z < 0.01:
            continue
        mask = Image.new("1", (SIZE, SIZE))
        ImageDraw.Draw(mask).polygon([((0.5 + at.x) * SIZE, (0.5 - at.y) * SIZE) for at in corners],
                                     fill=1)
        inside = np.nonzero(np.asarray(mask))
        near = (facing.dot(corners[0]) - facing.x * x[inside] - facing.y * y[inside]) / facing.z
        seen = tuple(axis[near > depth[inside]] for axis in inside)
        depth[inside] = np.maximum(depth[inside], near)
        colour = linear(face.glow) * 1.6 if face.glow else face.colours[0]
        picture[seen] = np.array(Color(colour).from_scene_linear_to_srgb()) * 255
    FOLDER.mkdir(exist_ok=True)
    Image.fromarray(np.clip(picture, 0, 255).astype(np.uint8)).reduce(2).save(
        FOLDER / f"{name}.png", optimize=True)
