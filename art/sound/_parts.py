"""Layers that effects are built from. Each peaks near 1, so a factor is its place in the mix."""
from typing import Callable

import numpy as np

from sound._synth import (Curve, Signal, after, bandpass, chance, clock, decay, drive, fm, full,
                          hertz, highpass, hold, lowpass, mix, noise, saw, sine, swell)

PLATE_MODES = (1, 1.59, 2.32, 2.92, 4.06, 5.43, 6.71)


def click(pitch: float = 3000, seconds: float = 0.015) -> Signal:
    """The transient that makes a hit sharp."""
    return burst(pitch, seconds, 0.8)


def thump(pitch: float, seconds: float) -> Signal:
    """The weight of a hit. Saturated, so that small speakers carry its overtones."""
    fall = pitch * (1 + 3 * np.exp(-clock(seconds) / 0.018))
    return drive(decay(sine(fall, seconds)), 2.2)


def burst(centre: Curve, seconds: float, resonance: float = 0.9) -> Signal:
    return full(decay(bandpass(noise(seconds), centre, resonance)))


def rumble(cutoff: Curve, seconds: float) -> Signal:
    return drive(decay(lowpass(noise(seconds), cutoff), 0.003, 4), 2)


def air(centre: Curve, seconds: float, peak: float = 0.4, resonance: float = 2) -> Signal:
    """Something passing through the air."""
    return full(swell(bandpass(noise(seconds), centre, resonance), peak))


def clang(pitch: float, seconds: float) -> Signal:
    """Struck metal: the higher a mode, the sooner it dies."""
    pitches = [pitch * mode * chance(0.97, 1.03) for mode in PLATE_MODES]
    return full(mix(*(decay(sine(mode, seconds / (1 + 0.3 * index))) * chance(0.5, 1)
                      for index, mode in enumerate(pitches) if mode < 16000)))


def knock(pitch: float, seconds: float = 0.09) -> Signal:
    """Struck wood."""
    return full(mix(burst(pitch, seconds, 7), burst(pitch * 2.7, seconds * 0.6, 5) * 0.7))


def zap(pitch: Curve, seconds: float) -> Signal:
    return drive(decay(mix(saw(pitch, seconds), fm(pitch, seconds, 0.5, (3, 0.5))), falls=4), 1.5)


def servo(pitch: Curve, seconds: float) -> Signal:
    return full(hold(bandpass(saw(pitch, seconds) + noise(seconds) * 0.2, 1500, 1), 0.02, 0.04))


def scatter(piece: Callable[[], Signal], count: int, seconds: float) -> Signal:
    """Pieces that land thickly at first, then thin out and grow quiet."""
    times = [chance(0, 1) ** 1.7 for _ in range(count)]
    return full(mix(*(after(time * seconds, piece()) * (1 - 0.9 * time) ** 2 for time in times)))


def debris(count: int, seconds: float) -> Signal:
    return scatter(lambda: clang(chance(500, 2200), chance(0.05, 0.16)), count, seconds)


def crackle(count: int, seconds: float) -> Signal:
    return scatter(lambda: click(chance(1200, 7000), 0.008), count, seconds)


def hiss(seconds: float) -> Signal:
    return full(decay(lowpass(highpass(noise(seconds), 3500), 9000), 0.02, 3))


def chime(notes: tuple[float, ...], gap: float, seconds: float = 0.35) -> Signal:
    """MIDI notes one after another, on a bright bell."""
    return full(mix(*(after(gap * index, decay(fm(hertz(note), seconds, 2, (2.2, 0.2))))
                      for index, note in enumerate(notes))))


def brass(notes: tuple[float, ...], seconds: float) -> Signal:
    """A chord of MIDI notes, for fanfares."""
    saws = mix(*(saw(hertz(note + detune), seconds, chance(0, 1))
                 for note in notes for detune in (-0.08, 0.08)))
    return full(hold(lowpass(saws, (4500, 2600, 1800, 900), 1.1), 0.012, seconds * 0.5))


def gunshot(weight: float, seconds: float) -> Signal:
    """A crack, a body at `weight` hertz, and the blast's tail."""
    return drive(mix(click(4000, 0.02), thump(weight, seconds * 0.6) * 0.7,
                     burst((2600, 500), seconds, 0.6)), 3)


def blast(seconds: float, weight: float) -> Signal:
    return drive(mix(burst(2200, 0.09, 0.5), thump(weight, seconds * 0.6) * 0.8,
                     rumble((5000, 900, 400, 200, 110), seconds),
                     after(0.05, crackle(40, seconds * 0.6)) * 0.25), 2)
