"""Prints the length, peak and loudness of .ogg files, and draws their spectrograms on one sheet.

Usage: PYTHONPATH=art python3 -m sound._survey SHEET.png FILE.ogg...
"""
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from sound._master import EFFECT_WINDOW, loudness
from sound._synth import RATE, Signal

SHEET_WIDTH = 1600
TILE_HEIGHT = 110
FRAME = 1024
RANGE_DECIBELS = 70


def read(path: Path) -> Signal:
    command = ["sox", str(path), "-t", "f32", "-c", "1", "-r", str(RATE), "-"]
    raw = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return np.frombuffer(raw, np.float32)


def spectrogram(signal: Signal, width: int) -> Image.Image:
    """Time across; 50 Hz to 16 kHz upwards, by octaves."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(signal, FRAME // 2), FRAME)
    frames = frames[np.linspace(0, len(frames) - 1, width).astype(int)]
    rows = (np.geomspace(16000, 50, TILE_HEIGHT) * FRAME / RATE).astype(int)
    size = np.abs(np.fft.rfft(frames * np.hanning(FRAME)))[:, rows].T / (FRAME / 8)
    heat = 1 + 20 * np.log10(size + 1e-9) / RANGE_DECIBELS
    colour = np.clip(np.dstack([heat * 2, heat * 2 - 0.8, heat * 4 - 3]), 0, 1)
    return Image.fromarray((colour * 255).astype(np.uint8))


def survey(output: Path, paths: list[Path]) -> None:
    columns = min(10, 1 + len(paths) // 10)
    width = SHEET_WIDTH // columns
    sheet = Image.new("RGB", (SHEET_WIDTH, -(-len(paths) // columns) * TILE_HEIGHT))
    for index, path in enumerate(paths):
        signal = read(path)
        print(f"{path.stem:24} {len(signal) / RATE:6.2f} s"
              f"  peak {20 * np.log10(np.abs(signal).max()):5.1f} dB"
              f"  loudest {loudness(signal, EFFECT_WINDOW):5.1f}  mean {loudness(signal):5.1f}")
        corner = (index % columns * width, index // columns * TILE_HEIGHT)
        sheet.paste(spectrogram(signal, width - 2), corner)
        ImageDraw.Draw(sheet).text(corner, path.stem, "cyan")
    sheet.save(output)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    survey(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
