"""Dungeon's abilities, loot and gates."""
from sound._bank import Bank
from sound._parts import (air, blast, burst, chime, clang, click, crackle, hiss, scatter, servo,
                          thump, zap)
from sound._synth import (Signal, after, chance, decay, echo, fm, full, hold, lowpass, mix, noise,
                          pulse, reverb, swell, tremolo)

bank = Bank("dungeon")


@bank.sound(takes=3, gain=0.45, pitch_variation=0.1, priority=60)
def wrench_swing() -> Signal:
    return mix(air((300, 1500, 380), 0.27, 0.4), air((140, 260, 110), 0.27) * 0.6,
               after(0.08, clang(1250, 0.15)) * 0.07)


@bank.sound(gain=0.48, priority=60)
def boomerang() -> Signal:
    return mix(tremolo(air((700, 1900, 1200, 800), 0.8, 0.15, 3), (17, 12)), clang(1050, 0.3) * 0.3)


@bank.sound(gain=0.85, priority=78)
def nova() -> Signal:
    wave = mix(blast(0.8, 48) * 0.8, zap((1800, 200, 55), 0.7) * 0.6,
               air((6000, 500), 0.8, 0.08) * 0.5)
    return reverb(mix(swell(fm((180, 1200), 0.12, 2, 2), 0.9) * 0.4, after(0.1, wave)), 1.1, 0.35)


@bank.sound(takes=2, gain=0.45, pitch_variation=0.1, priority=60)
def bolt() -> Signal:
    dry = mix(tremolo(zap((2600, 800, 450), 0.26), 85, 0.8), crackle(24, 0.25) * 0.8,
              thump(130, 0.08) * 0.6)
    return reverb(dry, 0.4, 0.2)


@bank.sound(gain=0.42, priority=60, instances=2)
def orbit() -> Signal:
    dry = mix(tremolo(swell(fm((220, 440, 440), 0.9, 1.5, 1.5), 0.25), (6, 16), 0.8),
              chime((81, 88, 93), 0.09) * 0.4)
    return reverb(dry, 0.7, 0.3)


@bank.sound(gain=0.42, pitch_variation=0.04, priority=65, instances=3)
def loot() -> Signal:
    dry = mix(scatter(lambda: clang(chance(2200, 3400), 0.12), 6, 0.18) * 0.6,
              after(0.04, chime((86, 93), 0.07, 0.4)))
    return reverb(dry, 0.5, 0.25)


@bank.sound(gain=0.7, pitch_variation=0.03, priority=75, instances=2, range=70)
def gate() -> Signal:
    latch = mix(thump(55, 0.3), clang(150, 0.5) * 0.7, click(1500))
    grind = hold(full(lowpass(noise(1.0), 280, 2)) + servo((48, 66, 62), 1.0) * 0.5, 0.15, 0.1)
    dry = mix(latch * 0.7, grind * 0.5, echo(clang(520, 0.06), 0.09, 0.97, 10) * 0.2,
              after(1.0, latch))
    return reverb(dry, 1.1, 0.3)


@bank.sound(takes=2, gain=0.5, pitch_variation=0.1, priority=62)
def slag_spit() -> Signal:
    return mix(decay(fm((110, 420), 0.14, 0.5, 3)), burst((350, 1600), 0.22, 3) * 0.8,
               hiss(0.5) * 0.25, crackle(20, 0.45) * 0.3)


@bank.sound(bus="ui", gain=0.12, pitch_variation=0.08, priority=30, instances=2)
def text_blip() -> Signal:
    return hold(lowpass(pulse(620, 0.04, 0.3), 2400), 0.002, 0.02)


if __name__ == "__main__":
    bank.write()
