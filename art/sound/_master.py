"""Loudness, limiting and encoding."""
import json
import subprocess
from pathlib import Path

import numpy as np

from sound._synth import RATE, Signal, highpass, hold, low_shelf, samples

CONTENT = Path(__file__).resolve().parents[2] / "content"
CEILING = 0.78  # Leaves room for the overshoot of Vorbis.
EFFECT_LOUDNESS = -13.0
SPEECH_LOUDNESS = -10.5  # Words have gaps, and must be followed through a fight.
EFFECT_WINDOW = 0.1
SILENCE = 0.002


def loudness(signal: Signal, window: float = 0) -> float:
    """Roughly LUFS, ungated: of the loudest `window` seconds, or of the whole.

    The signal is mono, or has a row for each channel.
    """
    channels = np.atleast_2d(signal)
    size = 1 << channels.shape[1].bit_length()
    square = np.fft.rfftfreq(size, 1 / RATE) ** 2
    weight = square / (square + 38 ** 2) * np.sqrt((1 + square / 1050 ** 2)
                                                   / (1 + square / 1660 ** 2))
    power = np.sum(np.fft.irfft(np.fft.rfft(channels, size) * weight) ** 2, axis=0)
    mean = power.sum() / channels.shape[1]
    if window:
        count = samples(window)
        total = np.cumsum(np.pad(power, count))
        mean = np.max(total[count:] - total[:-count]) / count
    return float(10 * np.log10(mean) - 0.691)


def at_loudness(signal: Signal, target: float, window: float = 0) -> Signal:
    return signal * 10 ** ((target - loudness(signal, window)) / 20)


def limit(signal: Signal) -> Signal:
    """Rounds off the peaks to stay under the ceiling, and leaves the rest as it is."""
    return signal / (1 + (signal / CEILING) ** 4) ** 0.25


def finish_effect(signal: Signal, target: float) -> Signal:
    """Brings an effect to a loudness, and trims its tail."""
    # Left alone, the bass would use up the loudness, and small speakers would have little to play.
    signal = low_shelf(highpass(signal, 32), 300, 0.4)
    for _ in range(2):
        signal = limit(at_loudness(signal, target, EFFECT_WINDOW))
    return hold(signal[:np.flatnonzero(np.abs(signal) > SILENCE)[-1]], 0.0003, 0.008)


def finish_loop(signal: Signal, target: float) -> Signal:
    """Brings three rounds to a loudness. In the middle one, every filter has settled."""
    signal = limit(at_loudness(low_shelf(highpass(signal, 32), 300, 0.4), target, EFFECT_WINDOW))
    third = len(signal) // 3
    return signal[third:2 * third]


def write_if_changed(path: Path, data: bytes) -> None:
    if not path.exists() or path.read_bytes() != data:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def write_ogg(path: Path, signal: Signal, quality: float) -> None:
    channels = np.atleast_2d(signal)
    # Without a fixed serial number each run would write different bytes.
    command = ["oggenc", "--quiet", "--raw", "--serial", "1", "--raw-rate", str(RATE),
               "--raw-chan", str(len(channels)), "--quality", str(quality), "-"]
    raw = np.round(channels.T * 32767).astype("<i2").tobytes()
    encoded = subprocess.run(command, input=raw, stdout=subprocess.PIPE, check=True).stdout
    write_if_changed(path, encoded)


def write_json(path: Path, key: str, rows: list[str], brackets: str) -> None:
    """Writes a versioned file with one row a line under `key`."""
    body = ",\n".join("    " + row for row in rows)
    text = f'{{\n  "version": 1,\n  {json.dumps(key)}: {brackets[0]}\n{body}\n  {brackets[1]}\n}}\n'
    write_if_changed(path, text.encode())
