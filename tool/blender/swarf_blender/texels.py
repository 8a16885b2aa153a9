"""Turns a grainy bake into the engine's light map file. Rows run from the bottom up."""

import re
import struct
import zlib
from pathlib import Path

import numpy as np

BRIGHTEST = 4.0  # the light that is stored as white
FILL_STEPS = 4
LAYOUT_KEY = b"swarf layout 1\0"


def spread(values: np.ndarray, owners: np.ndarray, step: int = 1) -> np.ndarray:
    """A 1-2-1 blur of texels `step` apart that never crosses from one chart to another."""
    for _ in range(2):
        same = (owners[step:] == owners[:-step])[..., None]
        total = values * 2
        total[step:] += values[:-step] * same
        total[:-step] += values[step:] * same
        values, owners = total.swapaxes(0, 1) / 4, owners.T
    return values


def smooth(values: np.ndarray, valid: np.ndarray, owners: np.ndarray,
           steps: tuple[int, ...]) -> np.ndarray:
    """Blurs the valid texels and extends them into padding and under whatever stands on them."""
    weighted = np.dstack((values * valid[..., None], valid)).astype(np.float32)
    for step in steps:
        weighted = spread(weighted, owners, step)
    for _ in range(FILL_STEPS):
        weighted = np.where(weighted[..., -1:] > 0, weighted, spread(weighted, owners))
    return weighted[..., :-1] / np.maximum(weighted[..., -1:], 1e-12)


def encode(soft: np.ndarray, sharp: np.ndarray, sun: np.ndarray, owners: np.ndarray,
           steps: tuple[int, ...]) -> np.ndarray:
    """RGBA bytes: RGB = sqrt(light / 4), A = the share of the sun that arrives.

    The light is `soft`, which is grainy and is blurred by `steps`, plus `sharp`, which is not.
    """
    # A texel with no light at all lies outside its faces or inside another object.
    # Counting it would draw a dark, stepped line along every wall's foot.
    valid = (soft + sharp).max(axis=2) + sun > 0
    colour = smooth(np.minimum(soft, 2 * BRIGHTEST), valid, owners, steps)
    colour += smooth(np.minimum(sharp, 2 * BRIGHTEST), valid, owners, (1, 1))
    shade = smooth(sun[..., None], valid, owners, (1,))
    texels = np.dstack((np.sqrt(np.maximum(colour, 0) / BRIGHTEST), shade))
    return np.round(np.clip(texels, 0, 1) * 255).astype(np.uint8)


def write_png(path: Path, texels: np.ndarray, layout: str) -> None:
    """Blender's own writer would manage the colours and treat A as transparency."""
    def chunk(kind: bytes, body: bytes) -> bytes:
        checksum = zlib.crc32(kind + body)
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", checksum)

    height, width = texels.shape[:2]
    rows = texels[::-1].reshape(height, -1)
    from_above = np.diff(rows, axis=0, prepend=np.zeros_like(rows[:1]))
    filtered = np.insert(from_above, 0, 2, axis=1)  # PNG's filter 2, "up"
    path.write_bytes(b"\x89PNG\r\n\x1a\n"
                     + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
                     + chunk(b"tEXt", LAYOUT_KEY + layout.encode())
                     + chunk(b"IDAT", zlib.compress(filtered.tobytes(), 7))
                     + chunk(b"IEND", b""))


def read_layout(path: Path) -> bytes:
    """The mark of the layout that a light map was baked for; empty for any other file."""
    mark = re.search(LAYOUT_KEY + b"[0-9a-f]{40}", path.read_bytes() if path.is_file() else b"")
    return mark[0] if mark else b""


def read_size(path: Path) -> int:
    """The width of a PNG file, or of a WebP file that has a mark."""
    head = path.read_bytes()
    if head.startswith(b"RIFF"):
        return int.from_bytes(head[24:27], "little") + 1
    return int.from_bytes(head[16:20], "big")
