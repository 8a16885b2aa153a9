"""Stores the colours, UVs and normals of .glb files as small integers instead of floats.

Blender's exporter cannot, and it takes a quarter off content/. A level also stores equal data
once. Shrinking twice changes nothing.
"""

import json
import struct
from pathlib import Path
from typing import Any

import numpy as np

FLOAT, BYTE, UNSIGNED_BYTE, UNSIGNED_SHORT = 5126, 5120, 5121, 5123
WIDTHS = {"VEC2": 2, "VEC3": 3, "VEC4": 4}
LIGHT_UV_STEPS = 8192  # an eighth of a texel; finer ones only make the cooked file larger
EXTENSION = "KHR_mesh_quantization"


def quantise(name: str, accessor: dict[str, Any], data: bytes) -> bytes | None:
    """Returns an attribute as integers and updates its accessor, or None to leave it as it is."""
    if accessor["componentType"] != FLOAT or not name.startswith(("NORMAL", "COLOR", "TEXCOORD")):
        return None
    values = np.frombuffer(data, "<f4").reshape(accessor["count"], WIDTHS[accessor["type"]])
    if name != "NORMAL" and (values.min() < 0 or values.max() > 1):
        return None
    accessor.update(componentType=BYTE if name == "NORMAL" else UNSIGNED_SHORT, normalized=True)
    # Each vertex must start on a multiple of four bytes.
    values = np.pad(values, ((0, 0), (0, values.shape[1] % 2)))
    if name == "NORMAL":
        return np.rint(values * 127).astype("i1").tobytes()
    if name == "TEXCOORD_1":
        values = np.rint(values * LIGHT_UV_STEPS) / LIGHT_UV_STEPS
    return np.rint(values * 65535).astype("<u2").tobytes()


def coarsen(accessor: dict[str, Any], data: bytes) -> bytes:
    """Returns 16-bit colours as bytes. A level's are flat paint, which shows no bands."""
    accessor["componentType"] = UNSIGNED_BYTE
    return np.rint(np.frombuffer(data, "<u2") / 257).astype("u1").tobytes()


def share(document: dict[str, Any], pieces: list[bytes]) -> list[bytes]:
    """Has a level's primitives share equal accessors, as its many boxes do. Returns the data of
    the buffer views that remain."""
    accessors, views = document["accessors"], document["bufferViews"]
    document.update(accessors=[], bufferViews=[])
    kept: list[bytes] = []
    known: dict[tuple[str, bytes], int] = {}

    def keep_view(index: int) -> int:
        document["bufferViews"].append(views[index])
        kept.append(pieces[index])
        return len(kept) - 1

    def keep(index: int) -> int:
        accessor = accessors[index]
        key = (json.dumps({**accessor, "bufferView": 0}), pieces[accessor["bufferView"]])
        if key not in known:
            known[key] = len(known)
            document["accessors"].append({**accessor,
                                          "bufferView": keep_view(accessor["bufferView"])})
        return known[key]

    for mesh in document["meshes"]:
        for primitive in mesh["primitives"]:
            attributes = primitive["attributes"]
            attributes.update({name: keep(index) for name, index in attributes.items()})
            primitive["indices"] = keep(primitive["indices"])
    for image in document.get("images", []):
        image["bufferView"] = keep_view(image["bufferView"])
    return kept


def chunk(kind: bytes, body: bytes, filler: bytes) -> bytes:
    body += filler * (-len(body) % 4)
    return struct.pack("<I", len(body)) + kind + body


def shrink(path: Path) -> None:
    """Rewrites a file from Blender, in which every accessor has a buffer view to itself."""
    original = path.read_bytes()
    size = struct.unpack_from("<I", original, 12)[0]
    document = json.loads(original[20:20 + size])
    if EXTENSION in document.get("extensionsUsed", []):
        return
    level = path.parent.name == "levels"
    views = document["bufferViews"]
    pieces = [original[28 + size + view["byteOffset"]:][:view["byteLength"]] for view in views]
    for mesh in document["meshes"]:
        for primitive in mesh["primitives"]:
            for name, index in primitive["attributes"].items():
                accessor = document["accessors"][index]
                smaller = quantise(name, accessor, pieces[accessor["bufferView"]])
                if name == "COLOR_0" and level and accessor["componentType"] == UNSIGNED_SHORT:
                    smaller = coarsen(accessor, smaller or pieces[accessor["bufferView"]])
                if smaller is not None:
                    pieces[accessor["bufferView"]] = smaller
                    views[accessor["bufferView"]]["byteStride"] = len(smaller) // accessor["count"]
    if level:
        pieces = share(document, pieces)
    for key in ("extensionsUsed", "extensionsRequired"):
        document[key] = sorted({EXTENSION, *document.get(key, [])})
    body = bytearray()
    for view, piece in zip(document["bufferViews"], pieces):
        view.update(byteOffset=len(body), byteLength=len(piece))
        body += piece + bytes(-len(piece) % 4)
    document["buffers"][0]["byteLength"] = len(body)
    chunks = (chunk(b"JSON", json.dumps(document, separators=(",", ":")).encode(), b" ")
              + chunk(b"BIN\0", bytes(body), b"\0"))
    path.write_bytes(b"glTF" + struct.pack("<II", 2, 12 + len(chunks)) + chunks)
