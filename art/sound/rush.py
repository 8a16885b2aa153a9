"""Rush's obstacles and rewards."""
from sound._bank import Bank
from sound._parts import air, brass, burst, chime, clang, hiss, knock, rumble, scatter, servo, thump
from sound._synth import (Signal, after, bandpass, chance, drive, fm, full, mix, noise, pulse,
                          reverb, swell, tremolo)

bank = Bank("rush")


@bank.sound(takes=2, gain=0.4, pitch_variation=0.12, priority=35)
def whoosh() -> Signal:
    return mix(air((900, 2600, 700, 350), 0.42, 0.35), air((300, 120), 0.42, 0.4) * 0.5)


@bank.cue(gain=0.6)
def extra_life() -> Signal:
    dry = mix(chime((74, 81, 78, 86, 81, 90, 93), 0.07, 0.4),
              after(0.28, brass((62, 69, 78), 0.55)) * 0.4)
    return reverb(dry, 0.9, 0.3)


@bank.sound(gain=0.45, range=35)
def saw() -> Signal:
    layers = drive(mix(tremolo(servo((610, 640, 560, 470), 1.0), 55, 0.6),
                       fm((2500, 2600, 2000), 1.0, 1.41, 1.5) * 0.3, noise(1.0) * 0.2), 2.5)
    return swell(layers, 0.4)


@bank.sound(gain=0.45, pitch_variation=0.15, instances=2)
def ghost() -> Signal:
    wail = (330, 392, 560, 520, 550, 440, 300)
    dry = mix(swell(tremolo(fm(wail, 1.3, 1.01, 0.9), 6, 0.4), 0.4), air(wail, 1.3, 0.4, 9) * 0.6)
    return reverb(dry, 1.4, 0.7)


@bank.sound(gain=0.75, priority=70, instances=2, range=70)
def tree_fall() -> Signal:
    creak = swell(bandpass(pulse((22, 48, 36, 85), 0.65, 0.1), (500, 950), 7), 0.6)
    crash = mix(thump(48, 0.5), rumble((2500, 250), 0.7) * 0.8,
                scatter(lambda: knock(chance(300, 1100)), 16, 0.5) * 0.6)
    dry = mix(knock(620) * 0.6, full(creak) * 0.7, air((900, 3200), 0.75, 0.9) * 0.3,
              after(0.68, crash))
    return reverb(dry, 0.7, 0.2)


@bank.sound(gain=0.7, priority=62, instances=3)
def crusher() -> Signal:
    dry = mix(drive(mix(thump(46, 0.4), clang(135, 0.6) * 0.8, burst(1400, 0.12)), 2.5),
              after(0.25, hiss(0.45)) * 0.25)
    return reverb(dry, 0.8, 0.25)


@bank.cue(gain=0.65, duck=0.5)
def lap() -> Signal:
    dry = mix(air((500, 6000), 0.3, 0.9) * 0.4, chime((69, 73, 76, 81), 0.07),
              after(0.28, mix(brass((57, 64, 73, 81), 0.7), thump(60, 0.3) * 0.6)))
    return reverb(dry, 1.0, 0.3)


if __name__ == "__main__":
    bank.write()
