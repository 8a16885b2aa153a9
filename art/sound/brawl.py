"""Brawl's blows, and the office furniture that gets in their way."""
from typing import Any

from sound._bank import Bank
from sound._parts import (air, brass, burst, chime, clang, click, crackle, debris, gunshot, knock,
                          scatter, servo, thump, zap)
from sound._synth import Signal, after, chance, drive, mix, reverb, swell, tremolo

bank = Bank("brawl")


@bank.sound(takes=3, gain=0.6, pitch_variation=0.1, priority=65)
def punch_light() -> Signal:
    layers = mix(click(2600), thump(chance(95, 115), 0.12), burst(1100, 0.08) * 0.9,
                 clang(chance(400, 520), 0.13) * 0.35)
    return drive(layers, 2.5)


@bank.sound(takes=2, gain=0.9, pitch_variation=0.08, priority=75)
def punch_heavy() -> Signal:
    dry = drive(mix(click(2000, 0.03), thump(54, 0.34), after(0.015, burst((1800, 350), 0.22)),
                    clang(chance(190, 240), 0.35) * 0.5, after(0.05, debris(5, 0.22)) * 0.16), 3.5)
    return reverb(dry, 0.5, 0.2)


@bank.sound(takes=3, gain=0.3, pitch_variation=0.12, priority=45)
def swing() -> Signal:
    return air((450, chance(1600, 2200), 600), 0.17, 0.45)


@bank.sound(takes=2, gain=0.55, priority=65)
def block() -> Signal:
    return mix(clang(chance(330, 380), 0.14), knock(700) * 0.7, thump(125, 0.07) * 0.7,
               click() * 0.6)


@bank.sound(gain=0.8, pitch_variation=0.02, priority=82)
def counter() -> Signal:
    dry = mix(click(5000), clang(1180, 0.7) * 0.8, thump(66, 0.25), zap((500, 2600), 0.14) * 0.35)
    return reverb(dry, 0.8, 0.35)


@bank.sound(gain=0.38, priority=58)
def dodge() -> Signal:
    return mix(air((2600, 1100, 450), 0.26, 0.25), swell(servo((600, 260), 0.18), 0.3) * 0.15)


@bank.sound(gain=0.38, priority=58)
def item_grab() -> Signal:
    return mix(servo((300, 560), 0.07) * 0.4,
               after(0.05, mix(knock(480), clang(980, 0.07) * 0.4, thump(150, 0.05) * 0.5)))


@bank.sound(gain=0.48, priority=58)
def item_throw() -> Signal:
    return mix(tremolo(air((350, 1500, 800, 500), 0.42, 0.2), 15, 0.6), thump(120, 0.06) * 0.3)


@bank.sound(takes=2, gain=0.6, pitch_variation=0.1, priority=62)
def glass_break() -> Signal:
    shards = scatter(lambda: clang(chance(2200, 6200), chance(0.06, 0.25)), 36, 0.7)
    return reverb(mix(burst(4500, 0.2, 0.6), thump(150, 0.06) * 0.5, shards * 0.8), 0.4, 0.2)


@bank.sound(takes=2, gain=0.65, pitch_variation=0.1, priority=62)
def wood_break() -> Signal:
    layers = mix(click(2200, 0.03), thump(85, 0.16) * 0.7,
                 scatter(lambda: knock(chance(260, 1100)), 15, 0.42), crackle(24, 0.16) * 0.5)
    return drive(layers, 2)


@bank.cue(gain=0.38)
def combo() -> Signal:
    return mix(chime((81, 88), 0.04, 0.22), click(5000) * 0.3)


@bank.cue(bus="ui", gain=0.65)
def rank() -> Signal:
    dry = mix(air((600, 5000), 0.16, 0.9) * 0.4,
              after(0.15, mix(gunshot(62, 0.25) * 0.7, brass((57, 64, 69, 73), 0.5),
                              chime((88, 93), 0.06, 0.6) * 0.4)))
    return reverb(dry, 0.9, 0.3)


CHAIRMAN: dict[str, Any] = {"pitch": 4, "speed": 150, "ring": 42, "speaker": "en-gb-x-rp+m3"}
bank.line("chairman_enter", "You have no appointment.", **CHAIRMAN)
bank.line("chairman_call", "Security!", **CHAIRMAN)
bank.line("chairman_down", "I resign.", priority=94, **CHAIRMAN)

if __name__ == "__main__":
    bank.write()
