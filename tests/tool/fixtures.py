"""Small glTF files built on the spot, and a test case that runs the tool on them."""

import base64
import json
import os
import re
import struct
import subprocess
import tempfile
import unittest
import zlib
from itertools import product
from pathlib import Path
from typing import Any, Iterable, Sequence

SOURCE = Path(os.environ["TEST_SOURCE"])
SWARF = Path(os.environ["TEST_BUILD"]) / "bin" / "swarf"
TEST_DATA = Path(os.environ.get("SWARF_TEST_DATA", SOURCE / "../shared/testdata"))

COMPONENTS = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
CUBE = list(product((-1, 1), repeat=3))
CUBE_CORNERS = [0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3]

Rows = Sequence[Sequence[float]]


def picture(rows: Sequence[Sequence[Sequence[int]]]) -> bytes:
    """A PNG file of rows of RGBA pixels."""
    return encode_png(len(rows[0]), [b"".join(map(bytes, row)) for row in rows])


def png(width: int, height: int, pixel: Sequence[int] = (255, 0, 0, 255)) -> bytes:
    return encode_png(width, [bytes(pixel) * width] * height)


def encode_png(width: int, rows: Sequence[bytes]) -> bytes:
    def chunk(data: bytes) -> bytes:
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIHxxx", width, len(rows), 0x806))
            + chunk(b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows)))
            + chunk(b"IEND"))


def binary_fbx(text: str) -> bytes:
    """An FBX text of version 7500 in the binary form. It may have one record a line."""
    def value(word: str, name: str) -> bytes:
        if word.startswith('"'):
            data = "\0\1".join(reversed(word.strip('"').split("::"))).encode()
            return struct.pack("<cI", b"S", len(data)) + data
        if name == "DeformPercent" or "." in word:
            return struct.pack("<cd", b"D", float(word))
        if name in ("P", "TypedIndex") or name.endswith("Version") or name.startswith("Layer"):
            return struct.pack("<ci", b"I", int(word))
        return struct.pack("<cq", b"L", int(word))

    def values(name: str, rest: str) -> list[bytes]:
        if not rest.startswith("*"):
            return [value(word, name) for word in re.findall(r'"[^"]*"|[-\d.]+', rest)]
        code = {"Vertices": "d", "KeyTime": "q", "KeyValueFloat": "f"}.get(name, "i")
        items = json.loads("[" + rest[rest.index("a:") + 2:-1] + "]")
        data = struct.pack(f"<{len(items)}{code}", *items)
        return [struct.pack("<cIII", code.replace("q", "l").encode(), len(items), 0, len(data))
                + data]

    out = bytearray(b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7500))
    starts = []
    for line in text.splitlines():
        if line == "}":
            out += bytes(25)
        else:
            name, rest = line.split(": ", 1)
            fields = values(name, rest)
            starts.append(len(out))
            out += struct.pack("<QQQB", 0, len(fields), sum(map(len, fields)), len(name))
            out += name.encode() + b"".join(fields)
        if not line.endswith("{"):
            struct.pack_into("<Q", out, starts.pop(), len(out))
    return bytes(out + bytes(25))


def grid(side: int) -> tuple[list[tuple[float, float, float]], list[int]]:
    """The points and corners of a flat square that faces +Z and reaches from 0 to 1."""
    points = [(x / side, y / side, 0.0) for y in range(side + 1) for x in range(side + 1)]
    return points, [y * (side + 1) + x + step for y in range(side) for x in range(side)
                    for step in (0, 1, side + 2, 0, side + 2, side + 1)]


class Gltf:
    def __init__(self) -> None:
        self.json: dict[str, Any] = {"asset": {"version": "2.0"}}
        self.data = b""

    def add(self, array: str, **item: Any) -> int:
        self.json.setdefault(array, []).append(item)
        return len(self.json[array]) - 1

    def view(self, rows: Rows, code: str) -> int:
        packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        index = self.add("bufferViews", buffer=0, byteOffset=len(self.data), byteLength=len(packed))
        self.data += packed + bytes(-len(packed) % 4)
        return index

    def accessor(self, rows: Rows, code: str = "f", **more: Any) -> int:
        return self.add("accessors", bufferView=self.view(rows, code), count=len(rows),
                        componentType=COMPONENTS[code], type=TYPES[len(rows[0])], **more)

    def mesh(self, points: Rows = TRIANGLE, corners: Iterable[int] = (), **attributes: int) -> int:
        primitive: dict[str, Any] = {"attributes": {"POSITION": self.accessor(points),
                                                    **attributes}}
        if corners:
            primitive["indices"] = self.accessor([(corner,) for corner in corners], "H")
        return self.add("meshes", primitives=[primitive])

    def primitive(self) -> Any:
        return self.json["meshes"][-1]["primitives"][0]

    def texture(self, file: bytes, **sampler: int) -> int:
        uri = "data:image/png;base64," + base64.b64encode(file).decode()
        return self.add("textures", source=self.add("images", uri=uri),
                        sampler=self.add("samplers", **sampler))

    def cube(self, name: str, **node: Any) -> int:
        return self.add("nodes", name=name, mesh=self.mesh(CUBE, CUBE_CORNERS), **node)

    def clip(self, name: str, node: int, path: str, times: Sequence[float], values: Rows,
             mode: str = "LINEAR") -> None:
        sampler = {"input": self.accessor([(time,) for time in times]),
                   "output": self.accessor(values), "interpolation": mode}
        self.add("animations", name=name, samplers=[sampler],
                 channels=[{"sampler": 0, "target": {"node": node, "path": path}}])

    def text(self) -> str:
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps({"buffers": [{"byteLength": len(self.data), "uri": uri}], **self.json})


class ToolCase(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()

    def write(self, name: str, contents: str | bytes | Gltf) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        contents = contents.text() if isinstance(contents, Gltf) else contents
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def swarf(self, *arguments: Any, status: int = 0) -> "subprocess.CompletedProcess[str]":
        environment = {**os.environ, "XDG_CACHE_HOME": str(self.folder / ".cache"),
                       "MESA_SHADER_CACHE_DIR": str(SWARF.parents[1] / "shader-cache")}
        result = subprocess.run([str(SWARF), *map(str, arguments)], capture_output=True, text=True,
                                errors="replace", cwd=self.folder, env=environment)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def inspect(self, model: Path | Gltf, *options: Any) -> Any:
        path = self.write("model.gltf", model) if isinstance(model, Gltf) else model
        return json.loads(self.swarf("inspect", path, "--json", *options).stdout)

    def cooked(self, model: Path | Gltf, *warnings: str) -> Any:
        """All that the model draws. Cooking it must give just one line for each of `warnings`."""
        path = self.write("model.gltf", model) if isinstance(model, Gltf) else model
        told = self.swarf("cook", path, "-o", "out", "--quiet").stderr.splitlines()
        for words in warnings:
            lines = [line for line in told if words in line and line.startswith("warning: ")]
            self.assertEqual(len(lines), 1, f"{words} in {told}")
        self.assertEqual(len(told), len(warnings), told)
        return json.loads(subprocess.check_output([SWARF.parents[1] / "tests/dump_model",
                                                   self.folder / f"out/{path.stem}.model"]))

    def assert_refused(self, model: Path | Gltf, cause: str) -> None:
        path = self.write("model.gltf", model) if isinstance(model, Gltf) else model
        message = self.swarf("inspect", path, status=1).stderr
        self.assertIn(f"{path}: ", message)
        self.assertIn(cause, message)

    def assert_near(self, ours: Sequence[float], theirs: Sequence[float],
                    tolerance: float = 1e-4) -> None:
        stray = max(abs(a - b) for a, b in zip(ours, theirs, strict=True))
        self.assertLessEqual(stray, tolerance, f"{ours} is not {theirs}")

    def public(self, name: str) -> Path:
        if not TEST_DATA.is_dir():
            self.skipTest(f"no test data at {TEST_DATA}; set SWARF_TEST_DATA")
        return TEST_DATA / name
