"""Sounds that every mode uses: menus, the player's body, hits, blasts and rewards."""
from sound._bank import Bank
from sound._parts import (air, blast, brass, burst, chime, clang, click, crackle, debris, hiss,
                          servo, thump, zap)
from sound._synth import (Signal, after, chance, decay, drive, echo, fm, hold, lowpass, mix, pulse,
                          reverb, saw, sine, swell, tremolo)

bank = Bank("common")


@bank.cue(bus="ui", gain=0.2)
def ui_hover() -> Signal:
    return mix(chime((88,), 0, 0.07), click(5000) * 0.25)


@bank.cue(bus="ui", gain=0.4)
def ui_press() -> Signal:
    dry = mix(chime((76, 83), 0.05, 0.16), thump(180, 0.06) * 0.5, click() * 0.4)
    return reverb(dry, 0.3, 0.15)


@bank.cue(bus="ui", gain=0.35)
def ui_back() -> Signal:
    return mix(chime((76, 69), 0.055, 0.14), click(1800) * 0.4)


@bank.cue(bus="ui", gain=0.35)
def ui_error() -> Signal:
    buzz = hold(lowpass(pulse(147, 0.08) + pulse(156, 0.08), 1800))
    return mix(buzz, after(0.11, buzz))


@bank.sound(takes=3, gain=0.16, pitch_variation=0.1, priority=15, range=18)
def step() -> Signal:
    return mix(thump(chance(80, 100), 0.07) * 0.7, burst(1100, 0.08) * 0.6, crackle(9, 0.06) * 0.35,
               clang(chance(600, 800), 0.06) * 0.15)


@bank.sound(gain=0.32, priority=60)
def jump() -> Signal:
    return mix(thump(110, 0.08) * 0.7, decay(fm((200, 520, 700), 0.22, 1, 1.5)),
               air((900, 3500), 0.2, 0.2) * 0.4)


@bank.sound(takes=2, gain=0.35, priority=45)
def land() -> Signal:
    return mix(thump(68, 0.16), burst((1200, 400), 0.14) * 0.7, after(0.02, debris(3, 0.06)) * 0.22)


@bank.sound(gain=0.5, priority=65)
def dash() -> Signal:
    return mix(air((700, 3200, 1500, 600), 0.36, 0.15), thump(90, 0.14) * 0.45,
               zap((260, 900), 0.2) * 0.2)


@bank.sound(takes=2, gain=0.8, priority=85, instances=2)
def hurt() -> Signal:
    glitch = tremolo(zap((620, 380, 150), 0.3), 38)
    return drive(mix(thump(75, 0.2), clang(chance(280, 340), 0.25) * 0.6, glitch * 0.7, click()), 2)


@bank.cue(gain=0.9, priority=98, duck=0.6)
def die() -> Signal:
    power_down = tremolo(decay(lowpass(saw((700, 260, 90, 35), 1.6), (5000, 300), 3), falls=2),
                         (24, 5), 0.7)
    dry = mix(blast(0.7, 55), power_down * 0.6, after(0.25, debris(12, 0.9)) * 0.35)
    return reverb(dry, 1.0, 0.25)


@bank.cue(gain=0.45)
def heal() -> Signal:
    dry = mix(chime((72, 76, 79, 84), 0.06), swell(sine((262, 523), 0.45)) * 0.4,
              air((3000, 8000), 0.5) * 0.1)
    return reverb(dry, 0.7, 0.35)


@bank.cue(gain=0.45, instances=1)
def low_health() -> Signal:
    beat = mix(thump(58, 0.18), decay(fm(880, 0.12, 1, 1)) * 0.35)
    return mix(beat, after(0.2, beat) * 0.7)


@bank.sound(takes=3, gain=0.4, pitch_variation=0.12, priority=40)
def hit_metal() -> Signal:
    return drive(mix(click(), clang(chance(520, 820), 0.22) * 0.8, thump(140, 0.07) * 0.6), 1.8)


@bank.sound(takes=3, gain=0.22, pitch_variation=0.15, priority=20, range=30)
def hit_world() -> Signal:
    return mix(burst((2200, 600), 0.11), thump(115, 0.06) * 0.6, crackle(8, 0.14) * 0.3)


@bank.sound(gain=0.25, pitch_variation=0.03, priority=60, instances=2)
def hit_marker() -> Signal:
    return mix(click(4500) * 0.6, decay(fm(1900, 0.06, 1.5, (1.5, 0.1))))


@bank.sound(gain=0.55, priority=70, instances=2)
def crit() -> Signal:
    dry = mix(click(), thump(110, 0.12) * 0.8, clang(1320, 0.4) * 0.6,
              after(0.035, chime((100,), 0)) * 0.5)
    return reverb(dry, 0.4, 0.2)


@bank.sound(takes=3, gain=0.6, pitch_variation=0.12, priority=60)
def robot_death() -> Signal:
    layers = mix(thump(72, 0.22), burst((3000, 500), 0.25),
                 tremolo(zap((chance(700, 1200), 70), 0.4), 30) * 0.4,
                 after(0.07, debris(11, 0.55)) * 0.45)
    return drive(layers, 1.8)


@bank.sound(takes=2, gain=0.35, pitch_variation=0.15, priority=25, range=30)
def body_thud() -> Signal:
    return mix(thump(62, 0.2), burst(450, 0.14) * 0.7, clang(chance(170, 230), 0.2) * 0.35,
               debris(3, 0.15) * 0.15)


@bank.sound(takes=3, gain=0.85, pitch_variation=0.12, priority=75, instances=5, range=90)
def explosion() -> Signal:
    return reverb(mix(blast(1.0, chance(46, 56)), after(0.2, debris(8, 0.6)) * 0.1), 0.9, 0.25)


@bank.sound(gain=1.0, priority=88, instances=2, range=140, duck=0.5)
def explosion_big() -> Signal:
    dry = mix(blast(0.5, 60) * 0.8, after(0.13, blast(2.4, 38)), after(0.5, debris(22, 1.6)) * 0.14)
    return reverb(dry, 1.6, 0.35)


@bank.sound(gain=0.4, pitch_variation=0.02, priority=70, instances=3)
def pickup() -> Signal:
    return reverb(mix(chime((83, 88), 0.06, 0.25), click() * 0.2), 0.4, 0.2)


@bank.cue(bus="ui", gain=0.6)
def upgrade() -> Signal:
    ratchet = mix(servo((180, 520), 0.2) * 0.4, echo(clang(900, 0.04), 0.05, 0.9) * 0.5)
    locked = mix(thump(80, 0.2), chime((76, 83, 88, 95), 0.05, 0.6), brass((52, 59, 64), 0.5) * 0.6)
    return reverb(mix(ratchet, after(0.2, locked)), 0.9, 0.3)


@bank.cue(gain=0.65, duck=0.5)
def level_up() -> Signal:
    dry = mix(chime((67, 72, 76, 79, 84, 88), 0.06),
              after(0.36, mix(brass((60, 67, 72, 76), 0.8), chime((91, 96), 0.08, 0.8) * 0.5,
                              thump(65, 0.3) * 0.6)))
    return reverb(dry, 1.1, 0.35)


@bank.cue(gain=0.35, instances=1)
def denied() -> Signal:
    return mix(hold(lowpass(pulse(196, 0.08, 0.3), 1400)),
               after(0.1, decay(lowpass(pulse((139, 125), 0.22, 0.3), 1100), falls=2)))


@bank.cue(bus="ui", gain=0.75, priority=99, duck=0.9)
def win() -> Signal:
    call = echo(brass((55, 64, 67), 0.12), 0.14, 1, 2)
    rise = mix(brass((56, 63, 68, 72), 0.4), after(0.42, brass((58, 65, 70, 74), 0.4)))
    home = mix(brass((48, 60, 67, 72, 76), 1.4), thump(65, 0.4) * 0.7,
               chime((84, 88, 91, 96), 0.08, 0.9) * 0.4, hiss(1.2) * 0.15)
    return reverb(mix(call, after(0.42, rise), after(1.26, home)), 1.4, 0.35)


@bank.cue(bus="ui", gain=0.7, priority=99, duck=0.9)
def lose() -> Signal:
    fall = mix(brass((57, 64, 72), 0.45), after(0.42, brass((53, 62, 69), 0.45)),
               after(0.84, brass((52, 59, 68), 0.45)))
    end = mix(brass((33, 45, 52, 60), 1.6), thump(45, 0.7) * 0.7, clang(110, 1.6) * 0.3)
    return reverb(lowpass(mix(fall, after(1.3, end)), 2400), 1.6, 0.4)


if __name__ == "__main__":
    bank.write()
