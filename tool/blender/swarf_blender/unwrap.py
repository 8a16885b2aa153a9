"""Lays out the light map: cuts the level into nearly flat charts and packs them on shelves.

Charts grow across objects, so a floor that is split for culling has no seam in its light.
"""

from collections import defaultdict
from dataclasses import dataclass

import bpy
import numpy as np
from mathutils import Vector

from .objects import LevelError

UV_LAYER = "SwarfLightMap"
SCALE_PROPERTY = "lightmap_scale"  # an object's custom property, or a face attribute
CHART_COSINE = 0.45  # a face joins a chart whose first face is within about 63 degrees
WELD_DIGITS = 3
PADDING = 1  # texels round each chart: enough for bilinear filtering without mipmaps
SMALLEST_CHART = 2  # texels a side
WALL_DENSITY = 0.6  # beside a floor's, which players look at most
CEILING_DENSITY = 0.35
MOST_TEXELS_A_METRE = 64.0


@dataclass
class Face:
    owner: int  # index of the object
    loops: range
    points: list[Vector]
    normal: Vector
    area: float
    scale: float


@dataclass
class Chart:
    faces: list[Face]
    flat: np.ndarray  # a row for each corner, from 0 to 1 across the chart
    extent: np.ndarray  # width and height in metres, times the chart's density


def gather_faces(objects: list[bpy.types.Object]) -> list[Face]:
    faces = []
    for owner, item in enumerate(objects):
        mesh = item.data
        points = [item.matrix_world @ vertex.co for vertex in mesh.vertices]
        turn = item.matrix_world.to_3x3().inverted_safe().transposed()
        scales = mesh.attributes.get(SCALE_PROPERTY)
        for polygon in mesh.polygons:
            scale = float(item.get(SCALE_PROPERTY, 1))
            if scales is not None and scales.domain == "FACE":
                scale *= scales.data[polygon.index].value
            faces.append(Face(owner, polygon.loop_indices, [points[i] for i in polygon.vertices],
                              (turn @ polygon.normal).normalized(), polygon.area, scale))
    return faces


def find_neighbours(faces: list[Face]) -> list[list[int]]:
    sharers = defaultdict(list)
    for index, face in enumerate(faces):
        keys = [point.to_tuple(WELD_DIGITS) for point in face.points]
        for i, key in enumerate(keys):
            sharers[frozenset((key, keys[i - 1]))].append(index)
    neighbours: list[list[int]] = [[] for _ in faces]
    for pair in sharers.values():
        if len(pair) == 2:
            neighbours[pair[0]].append(pair[1])
            neighbours[pair[1]].append(pair[0])
    return neighbours


def flatten(faces: list[Face]) -> Chart:
    """Projects faces along the first one's normal, with its longest edge level."""
    first = faces[0]
    across = max((point - first.points[i - 1] for i, point in enumerate(first.points)),
                 key=lambda edge: edge.length).normalized()
    axes = np.array([across, first.normal.cross(across)])
    flat = np.array([point[:] for face in faces for point in face.points]) @ axes.T
    flat -= flat.min(axis=0)
    extent = np.maximum(flat.max(axis=0), 1e-6)
    if extent[1] > extent[0]:
        flat, extent = flat[:, ::-1], extent[::-1]
    density = np.interp(first.normal.z, (-1, 0, 1), (CEILING_DENSITY, WALL_DENSITY, 1))
    return Chart(faces, flat / extent, extent * density * first.scale)


def grow_charts(faces: list[Face]) -> list[Chart]:
    neighbours = find_neighbours(faces)
    taken = [False] * len(faces)
    charts = []
    for seed in sorted(range(len(faces)), key=lambda index: -faces[index].area):
        if taken[seed]:
            continue
        taken[seed] = True
        members = [seed]
        for member in members:
            for other in neighbours[member]:
                if (not taken[other] and faces[other].scale == faces[seed].scale
                        and faces[other].normal.dot(faces[seed].normal) > CHART_COSINE):
                    taken[other] = True
                    members.append(other)
        charts.append(flatten([faces[member] for member in members]))
    return charts


def shelve(extents: np.ndarray, density: float, size: int) -> np.ndarray | None:
    """Rows of x, y, width and height in texels, padding included; None if they do not fit."""
    cells = np.maximum(np.ceil(extents * density), SMALLEST_CHART).astype(int) + 2 * PADDING
    placed = np.zeros((len(cells), 4), int)
    spaces = [(0, 0, size, size)]
    for index in np.lexsort((-cells[:, 0], -cells[:, 1])):
        width, height = cells[index].tolist()
        for slot in reversed(range(len(spaces))):
            x, y, free_width, free_height = spaces[slot]
            if width <= free_width and height <= free_height:
                break
        else:
            return None
        placed[index] = (x, y, width, height)
        above = (x, y + height, free_width, free_height - height)
        beside = (x + width, y, free_width - width, height)
        spaces[slot:slot + 1] = [space for space in (above, beside)
                                 if min(space[2:]) >= SMALLEST_CHART + 2 * PADDING]
    return placed


def pack(charts: list[Chart], size: int) -> np.ndarray:
    """Bisects for the highest density that fits."""
    extents = np.array([chart.extent for chart in charts])
    best = shelve(extents, 0, size)
    if best is None:
        raise LevelError(f"{len(charts)} separate surfaces do not fit a light map of {size} px; "
                         "choose a higher quality or simplify the meshes")
    low = 0.0
    high = min(MOST_TEXELS_A_METRE, size / max(np.sqrt(extents.prod(axis=1).sum()), 1e-6))
    for _ in range(7):
        middle = (low + high) / 2
        placed = shelve(extents, middle, size)
        if placed is None:
            high = middle
        else:
            low, best = middle, placed
    return best


def write_uvs(mesh: bpy.types.Mesh, uvs: np.ndarray) -> None:
    """The engine reads the second set, whatever the mesh had."""
    if not mesh.uv_layers:
        mesh.uv_layers.new(name="UVMap")
    while len(mesh.uv_layers) > 1:
        mesh.uv_layers.remove(mesh.uv_layers[1])
    mesh.uv_layers.new(name=UV_LAYER).data.foreach_set("uv", uvs.ravel())


def unwrap(objects: list[bpy.types.Object], size: int) -> np.ndarray:
    """Gives each object its light map UVs. Returns the number of the chart owning each texel."""
    charts = grow_charts(gather_faces(objects))
    uvs = [np.zeros((len(item.data.loops), 2), np.float32) for item in objects]
    owners = np.full((size, size), -1, np.int32)
    for number, (chart, cell) in enumerate(zip(charts, pack(charts, size))):
        x, y, width, height = cell
        owners[y:y + height, x:x + width] = number
        corners = (cell[:2] + PADDING + chart.flat * (cell[2:] - 2 * PADDING)) / size
        start = 0
        for face in chart.faces:
            end = start + len(face.loops)
            uvs[face.owner][face.loops.start:face.loops.stop] = corners[start:end]
            start = end
    for item, values in zip(objects, uvs):
        write_uvs(item.data, values)
    return owners
