"""The band. An instrument plays a pitch for a time; a drum is struck."""
from functools import partial

import numpy as np

from sound._parts import burst, clang, click, knock, thump
from sound._synth import (Signal, bandpass, chance, clock, decay, drive, echo, fm, full, highpass,
                          hold, lowpass, mix, noise, pulse, saw, sine, tremolo)


def _vibrato(pitch: float, seconds: float, depth: float, scoop: float = 0.02) -> Signal:
    """A pitch as a player holds it: slid into from below, then wavering more and more."""
    time = clock(seconds)
    waver = depth * np.minimum(time / 0.45, 1) ** 2 * sine(5.6, seconds)
    return pitch * (1 + waver - scoop * np.exp(-time / 0.025))


def _ensemble(pitch: float, seconds: float, spread: float) -> Signal:
    return mix(*(saw(pitch * (1 + spread * side), seconds, chance(0, 1))
                 for side in (-1, -0.4, 0, 0.45, 1))) / 3


def pad(pitch: float, seconds: float) -> Signal:
    return hold(lowpass(_ensemble(pitch, seconds + 0.4, 0.007), 1700), 0.25, 0.5)


def choir(pitch: float, seconds: float) -> Signal:
    source = _ensemble(pitch, seconds + 0.5, 0.009)
    vowel = bandpass(source, 600, 4) + bandpass(source, 1050, 5) * 0.6
    return hold(vowel + bandpass(source, 2700, 8) * 0.35, 0.35, 0.6)


def organ(pitch: float, seconds: float) -> Signal:
    drawbars = {1: 1, 2: 0.7, 3: 0.5, 4: 0.35, 6: 0.2, 8: 0.15}
    tone = mix(*(sine(pitch * stop, seconds) * level for stop, level in drawbars.items()))
    return tremolo(hold(tone, 0.008, 0.04), 6.4, 0.25)


def keys(pitch: float, seconds: float) -> Signal:
    tine = decay(sine(pitch * 7, 0.08)) * 0.12
    return mix(decay(fm(pitch, seconds + 0.2, 1, (2.4, 0.9, 0.4)), falls=2), tine)


def bell(pitch: float, seconds: float) -> Signal:
    ring = seconds + 0.7
    return decay(fm(pitch, ring, 3.5, (1.2, 0.25, 0.1)) + sine(pitch * 2, ring) * 0.3, falls=4)


def marimba(pitch: float, seconds: float) -> Signal:
    return mix(decay(sine(pitch, 0.35 + seconds / 2)), decay(sine(pitch * 4, 0.1)) * 0.45)


def pluck(pitch: float, seconds: float) -> Signal:
    tone = saw(pitch, seconds + 0.15) + pulse(pitch * 1.004, seconds + 0.15, 0.3) * 0.5
    return decay(lowpass(tone, (6500, 1800, 900, 600), 1.4), falls=3)


def harpsichord(pitch: float, seconds: float) -> Signal:
    tone = pulse(pitch, seconds + 0.25, 0.13) + saw(pitch * 2.003, seconds + 0.25) * 0.4
    return decay(lowpass(tone, (8000, 2500)), falls=4)


def lead(pitch: float, seconds: float) -> Signal:
    length = seconds + 0.05
    line = _vibrato(pitch, length, 0.009)
    tone = saw(line * 0.997, length) + saw(line * 1.003, length, 0.2) + pulse(line / 2, length) / 3
    return hold(lowpass(tone, 4200, 1), 0.006, 0.07)


def flute(pitch: float, seconds: float) -> Signal:
    breath = bandpass(noise(seconds + 0.05), pitch * 2, 3) * 0.35
    tone = fm(_vibrato(pitch, seconds + 0.05, 0.008), seconds + 0.05, 1, 0.9)
    return hold(tone + breath, 0.025, 0.07)


def theremin(pitch: float, seconds: float) -> Signal:
    return hold(fm(_vibrato(pitch, seconds + 0.08, 0.022, 0.06), seconds + 0.08, 1, 0.6), 0.04, 0.1)


def horn(pitch: float, seconds: float) -> Signal:
    tone = _ensemble(pitch, seconds + 0.05, 0.004)
    return hold(lowpass(tone, (pitch * 7, pitch * 5, pitch * 4), 1.1), 0.02, 0.08)


def guitar(pitch: float, seconds: float) -> Signal:
    """A distorted power chord, palm-muted when short."""
    fifth = saw(pitch, seconds) + saw(pitch * 1.498, seconds) + saw(pitch * 2.006, seconds) * 0.5
    tone = drive(highpass(fifth, 140), 7)
    return hold(lowpass(tone, 3400 if seconds > 0.15 else (3000, 700), 1.2), 0.003, 0.02)


def bass(pitch: float, seconds: float) -> Signal:
    tone = lowpass(saw(pitch, seconds, 0), (2200, 650, 380), 1.5) - sine(pitch, seconds) * 0.5
    return hold(drive(tone, 1.5), 0.003, 0.02)


def round_bass(pitch: float, seconds: float) -> Signal:
    return hold(decay(fm(pitch, seconds, 1, (3.2, 1.3, 0.8)), falls=1), 0.004, 0.02)


def acid(pitch: float, seconds: float, bite: float = 2400) -> Signal:
    return hold(drive(lowpass(saw(pitch, seconds), (bite, bite / 4, 260), 6), 3), 0.002, 0.012)


def growl(pitch: float, seconds: float) -> Signal:
    pair = lowpass(saw(pitch * 0.992, seconds) + saw(pitch * 1.008, seconds), (1500, 450), 2)
    return hold(highpass(drive(pair, 3), 110) + sine(pitch, seconds) * 0.8, 0.004, 0.03)


def kick() -> Signal:
    return mix(thump(50, 0.3), click(3500, 0.012) * 0.35)


def snare() -> Signal:
    return drive(mix(decay(sine((260, 180, 170), 0.14)), burst(3200, 0.26, 0.5) * 1.2), 1.8)


def clap() -> Signal:
    return full(mix(echo(burst(1400, 0.02, 1.3), 0.011, 0.9, 2), burst(1700, 0.24, 1.1) * 0.7))


def _cymbal(seconds: float, cutoff: float) -> Signal:
    metal = mix(*(pulse(pitch, seconds) for pitch in (205, 304, 369, 522, 540, 800)))
    return full(decay(highpass(highpass(metal * 0.4 + noise(seconds), cutoff), cutoff)))


hat = partial(_cymbal, 0.06, 6500)
open_hat = partial(_cymbal, 0.3, 6000)
crash = partial(_cymbal, 1.9, 3200)
shaker = partial(burst, 6000, 0.07, 1.6)
rim = partial(knock, 950, 0.07)
bongo = partial(thump, 240, 0.12)
tom = partial(thump, 105, 0.3)
anvil = partial(clang, 620, 0.55)


def taiko() -> Signal:
    return mix(thump(62, 0.7), burst(320, 0.2) * 0.6)
