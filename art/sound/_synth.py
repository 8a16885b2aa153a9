"""Oscillators, envelopes, filters and effects.

A signal is a numpy array of samples at RATE. Times are seconds and pitches are hertz. Where a
`Curve` is taken, give a number, or a tuple of values to glide through at even intervals.
"""
import zlib
from typing import Union

import numpy as np

RATE = 44100
Signal = np.ndarray
Curve = Union[float, tuple[float, ...], Signal]

_random = np.random.RandomState(0)


def reseed(name: str) -> None:
    """Makes what follows depend on `name` alone, so that a new sound changes no other."""
    _random.seed(zlib.crc32(name.encode()))


def chance(low: float, high: float) -> float:
    return float(_random.uniform(low, high))


def samples(seconds: float) -> int:
    return int(round(seconds * RATE))


def clock(seconds: float) -> Signal:
    return np.arange(samples(seconds)) / RATE


def hertz(note: float) -> float:
    """The pitch of a MIDI note number."""
    return 440 * 2 ** ((note - 69) / 12)


def glide(curve: Curve, count: int) -> Signal:
    """`count` values along a curve, interpolated as the ear hears pitch: by ratio."""
    points = np.log(np.atleast_1d(np.asarray(curve, dtype=float)))
    return np.exp(np.interp(np.linspace(0, len(points) - 1, count), range(len(points)), points))


def sine(pitch: Curve, seconds: float) -> Signal:
    return np.sin(2 * np.pi * np.cumsum(glide(pitch, samples(seconds))) / RATE)


def saw(pitch: Curve, seconds: float, phase: float = 0.5) -> Signal:
    """A sawtooth whose jump is rounded over two samples, which removes most aliasing."""
    step = glide(pitch, samples(seconds)) / RATE
    cycle = (np.cumsum(step) + phase) % 1
    after = np.maximum(1 - cycle / step, 0)
    before = np.maximum(1 - (1 - cycle) / step, 0)
    return 2 * cycle - 1 + after ** 2 - before ** 2


def pulse(pitch: Curve, seconds: float, width: float = 0.5) -> Signal:
    return saw(pitch, seconds, 0) - saw(pitch, seconds, width)


def fm(pitch: Curve, seconds: float, ratio: float, depth: Curve) -> Signal:
    """Two-operator FM: whole ratios sound like keys and reeds, others like bells and metal."""
    count = samples(seconds)
    angle = 2 * np.pi * np.cumsum(glide(pitch, count)) / RATE
    return np.sin(angle + glide(depth, count) * np.sin(angle * ratio))


def noise(seconds: float) -> Signal:
    return _random.uniform(-1, 1, samples(seconds))


def decay(signal: Signal, attack: float = 0.001, falls: float = 5) -> Signal:
    """A struck envelope: a quick rise, then `falls` e-foldings down to silence at the end."""
    position = np.linspace(0, 1, len(signal))
    rise = np.minimum(np.arange(len(signal)) / (attack * RATE), 1)
    return signal * rise * np.exp(-falls * position) * (1 - position ** 4)


def hold(signal: Signal, attack: float = 0.005, release: float = 0.03) -> Signal:
    """A held envelope."""
    time = np.arange(len(signal)) / RATE
    return signal * np.minimum(time / attack, 1) * np.minimum(time[::-1] / release, 1)


def swell(signal: Signal, peak: float = 0.5) -> Signal:
    """Rises smoothly until the fraction `peak` of its length, then falls."""
    return signal * np.interp(np.linspace(0, 1, len(signal)), [0, peak, 1], [0, 1, 0]) ** 2


def tremolo(signal: Signal, rate: Curve, depth: float = 1) -> Signal:
    return signal * (1 - depth * (0.5 - 0.5 * sine(rate, len(signal) / RATE)))


def _response(kind: str, ratio: Signal, resonance: float) -> Signal:
    """A two-pole filter's response at `ratio` times its cutoff."""
    pole = 1j * ratio
    if kind == "shelf":
        return (pole + resonance) / (pole + 1)
    numerator = pole / resonance if kind == "band" else pole ** (2 if kind == "high" else 0)
    return numerator / (pole ** 2 + pole / resonance + 1)


def _filter(kind: str, signal: Signal, cutoff: Curve, resonance: float) -> Signal:
    if isinstance(cutoff, (int, float)):
        size = 1 << (len(signal) + 2048).bit_length()
        ratio = np.fft.rfftfreq(size, 1 / RATE) / cutoff
        spectrum = np.fft.rfft(signal, size) * _response(kind, ratio, resonance)
        return np.fft.irfft(spectrum)[:len(signal)]
    # A moving cutoff: short overlapping frames, each filtered with room for its ringing.
    hop, size = 256, 2048
    padded = np.pad(signal, (hop, 2 * hop))
    frames = np.lib.stride_tricks.sliding_window_view(padded, 2 * hop)[::hop]
    ratio = np.fft.rfftfreq(size, 1 / RATE) / glide(cutoff, len(frames))[:, None]
    spectra = np.fft.rfft(frames * np.hanning(2 * hop + 1)[:-1], size)
    result = np.zeros(len(padded) + size)
    for index, frame in enumerate(np.fft.irfft(spectra * _response(kind, ratio, resonance))):
        result[index * hop:index * hop + size] += frame
    return result[hop:hop + len(signal)]


def lowpass(signal: Signal, cutoff: Curve, resonance: float = 0.7) -> Signal:
    return _filter("low", signal, cutoff, resonance)


def highpass(signal: Signal, cutoff: Curve, resonance: float = 0.7) -> Signal:
    return _filter("high", signal, cutoff, resonance)


def bandpass(signal: Signal, centre: Curve, resonance: float = 1.5) -> Signal:
    return _filter("band", signal, centre, resonance)


def low_shelf(signal: Signal, corner: float, gain: float) -> Signal:
    """Scales what lies below `corner` by `gain`."""
    return _filter("shelf", signal, corner, gain)


def full(signal: Signal) -> Signal:
    """Scaled to a peak of 1."""
    return signal / np.abs(signal).max()


def drive(signal: Signal, amount: float) -> Signal:
    """Saturation: 1.5 thickens, 4 growls, 10 is fuzz."""
    return np.tanh(full(signal) * amount) / np.tanh(amount)


def after(seconds: float, signal: Signal) -> Signal:
    return np.pad(signal, (samples(seconds), 0))


def mix(*layers: Signal) -> Signal:
    """The sum of layers of any lengths."""
    result = np.zeros(max(len(layer) for layer in layers))
    for layer in layers:
        result[:len(layer)] += layer
    return result


def echo(signal: Signal, delay: float, feedback: float, repeats: int = 3) -> Signal:
    return mix(*(after(delay * index, signal) * feedback ** index for index in range(repeats + 1)))


def room(seconds: float) -> Signal:
    """The impulse response, of unit energy, of a room that rings this long and darkens."""
    response = after(0.012, decay(lowpass(noise(seconds), (8000, 1200)), 0.01, 6.5))
    response = highpass(response, 220)
    return response / np.sqrt(np.sum(response ** 2))


def reverb(signal: Signal, seconds: float, wet: float) -> Signal:
    response = room(seconds)
    count = len(signal) + len(response)
    size = 1 << count.bit_length()
    tail = np.fft.irfft(np.fft.rfft(signal, size) * np.fft.rfft(response, size))[:count]
    return mix(signal, tail * wet)
