"""Stores the colours, UVs and normals of .glb files as small integers instead of floats.

Blender's exporter cannot, and it takes a quarter off content/. Shrinking twice changes nothing.
"""

import json
import struct
from pathlib import Path
from typing import Any

import numpy as np

FLOAT, BYTE, UNSIGNED_SHORT = 5126, 5120, 5123
WIDTHS = {"VEC2": 2, "VEC3": 3, "VEC4": 4}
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
    return np.rint(values * 65535).astype("<u2").tobytes()


def chunk(kind: bytes, body: bytes, filler: bytes) -> bytes:
    body += filler * (-len(body) % 4)
    return struct.pack("<I", len(body)) + kind + body


def shrink(path: Path) -> None:
    """Rewrites a file from Blender, in which every accessor has a buffer view to itself."""
    original = path.read_bytes()
    size = struct.unpack_from("<I", original, 12)[0]
    document = json.loads(original[20:20 + size])
    views = document["bufferViews"]
    pieces = [original[28 + size + view["byteOffset"]:][:view["byteLength"]] for view in views]
    for mesh in document["meshes"]:
        for primitive in mesh["primitives"]:
            for name, index in primitive["attributes"].items():
                accessor = document["accessors"][index]
                smaller = quantise(name, accessor, pieces[accessor["bufferView"]])
                if smaller is not None:
                    pieces[accessor["bufferView"]] = smaller
                    views[accessor["bufferView"]]["byteStride"] = len(smaller) // accessor["count"]
    for key in ("extensionsUsed", "extensionsRequired"):
        document[key] = sorted({EXTENSION, *document.get(key, [])})
    body = bytearray()
    for view, piece in zip(views, pieces):
        view.update(byteOffset=len(body), byteLength=len(piece))
        body += piece + bytes(-len(piece) % 4)
    document["buffers"][0]["byteLength"] = len(body)
    chunks = (chunk(b"JSON", json.dumps(document, separators=(",", ":")).encode(), b" ")
              + chunk(b"BIN\0", bytes(body), b"\0"))
    shrunk = b"glTF" + struct.pack("<II", 2, 12 + len(chunks)) + chunks
    if shrunk != original:
        path.write_bytes(shrunk)
