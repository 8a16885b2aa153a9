"""Sounds that last as long as their actors, and move with them."""
import numpy as np

from sound._bank import Bank
from sound._synth import Signal, bandpass, drive, lowpass, mix, noise, saw, sine, tremolo

bank = Bank("loops")
# Every pitch and beat below fits a whole number of times into a loop.
SECONDS = 0.5
LONG = 3 * SECONDS


def air(centre: float, resonance: float) -> Signal:
    return bandpass(np.tile(noise(SECONDS), 3), centre, resonance)


@bank.loop(gain=0.2, range=28, instances=3)
def rotor() -> Signal:
    blades = tremolo(mix(lowpass(saw(150, LONG), 1400), air(1100, 1) * 1.5), 26, 0.75)
    return mix(blades, sine(904, LONG) * 0.06)


@bank.loop(gain=0.25, range=30, instances=3)
def thruster() -> Signal:
    return drive(mix(air(420, 0.8) * 2, tremolo(air(2600, 1.2), 38, 0.5)), 2)


@bank.loop(gain=0.18, range=22, instances=2)
def saw_blade() -> Signal:
    teeth = bandpass(mix(saw(620, LONG), saw(626, LONG) * 0.6), 2400, 1)
    return mix(tremolo(teeth, 12, 0.35), air(5000, 2) * 0.5)


@bank.loop(gain=0.3, range=24, instances=2)
def lift_motor() -> Signal:
    hum = lowpass(mix(saw(62, LONG), saw(124, LONG) * 0.5), 900)
    return mix(hum, tremolo(sine(496, LONG), 6, 0.5) * 0.15, tremolo(air(1800, 3), 10, 0.9) * 0.5)


if __name__ == "__main__":
    bank.write()
