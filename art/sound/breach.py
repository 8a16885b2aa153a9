"""Breach's guns, doors and alarms."""
from sound._bank import Bank
from sound._parts import (air, brass, burst, chime, clang, click, gunshot, hiss, knock, rumble,
                          scatter, thump)
from sound._synth import (Signal, after, chance, decay, drive, echo, fm, full, hold, lowpass, mix,
                          noise, reverb, saw)

bank = Bank("breach")


@bank.sound(takes=2, gain=0.75, priority=72)
def kick() -> Signal:
    return mix(air((400, 1600), 0.06, 0.8) * 0.4,
               after(0.04, drive(mix(thump(60, 0.25), burst(750, 0.12), click(2200) * 0.8), 3)))


@bank.sound(takes=2, gain=0.95, priority=80, range=60)
def door_break() -> Signal:
    splinters = scatter(lambda: knock(chance(220, 1000), 0.12), 22, 0.65)
    dry = drive(mix(thump(48, 0.45), burst((2400, 300), 0.35), splinters * 0.7,
                    after(0.06, clang(870, 0.3)) * 0.2), 2.5)
    return reverb(dry, 0.6, 0.25)


@bank.sound(takes=3, gain=0.65, priority=70, range=70)
def pistol() -> Signal:
    dry = mix(gunshot(chance(98, 112), 0.2), after(0.05, clang(1300, 0.04)) * 0.2,
              after(0.3, echo(clang(3600, 0.06), 0.09, 0.5, 2)) * 0.04)
    return reverb(dry, 0.5, 0.25)


@bank.sound(takes=2, gain=0.9, priority=74, range=80)
def shotgun() -> Signal:
    pump = mix(burst(1700, 0.06, 3), after(0.12, mix(clang(430, 0.08), click())))
    dry = mix(gunshot(52, 0.5), rumble((3000, 200), 0.5) * 0.5, after(0.42, pump) * 0.25)
    return reverb(dry, 0.7, 0.28)


@bank.sound(takes=3, gain=0.48, priority=66, instances=5, range=70)
def smg() -> Signal:
    return reverb(mix(gunshot(chance(130, 150), 0.11), clang(1500, 0.035) * 0.3), 0.3, 0.18)


@bank.sound(gain=0.3, priority=65, instances=1)
def dry_fire() -> Signal:
    return mix(click(3200) * 0.4, clang(1650, 0.07), after(0.05, knock(1200, 0.06)) * 0.6)


@bank.sound(gain=0.5, pitch_variation=0.04, priority=80, instances=2)
def alert() -> Signal:
    dry = mix(hold(fm((620, 930), 0.07, 1, 2)),
              after(0.08, decay(fm((1240, 1320), 0.26, 1, 2.2), falls=3)))
    return reverb(dry, 0.4, 0.2)


@bank.sound(gain=0.55, pitch_variation=0.03, priority=88, instances=3)
def lock_on() -> Signal:
    """Rises for as long as a guard takes aim."""
    whine = hold(fm((900, 1300, 2300), 0.45, 2, 0.6), 0.25, 0.03)
    return reverb(mix(clang(700, 0.06), after(0.04, full(whine)) * 0.6), 0.3, 0.15)


@bank.cue(gain=0.55)
def lift() -> Signal:
    motor = hold(lowpass(saw((42, 72, 76, 50), 1.3) + noise(1.3) * 0.6, 450, 2), 0.3, 0.4)
    dry = mix(chime((88, 84), 0.28, 1.1), full(motor) * 0.4, after(0.5, hiss(0.5)) * 0.12)
    return reverb(dry, 0.8, 0.25)


@bank.cue(bus="ui", gain=0.65)
def medal() -> Signal:
    dry = mix(thump(85, 0.15) * 0.8, clang(1568, 0.8) * 0.4,
              chime((79, 86, 91, 95, 98), 0.065, 0.7), after(0.13, brass((55, 62, 71), 0.7)) * 0.5)
    return reverb(dry, 1.2, 0.35)


if __name__ == "__main__":
    bank.write()
