"""Arena's weapons, enemies, spider and announcer."""
from sound._bank import Bank
from sound._parts import (air, brass, burst, chime, clang, click, crackle, debris, gunshot, hiss,
                          knock, rumble, scatter, servo, thump, zap)
from sound._synth import (Signal, after, bandpass, chance, decay, drive, echo, fm, hold, lowpass,
                          mix, noise, pulse, reverb, saw, sine, swell, tremolo)

bank = Bank("arena")


@bank.sound(takes=3, gain=0.4, priority=65)
def blaster() -> Signal:
    dry = drive(mix(click(4500) * 0.7, zap((chance(1900, 2300), 620, 300, 190), 0.17),
                    thump(115, 0.1) * 0.8), 1.6)
    return reverb(dry, 0.25, 0.12)


@bank.sound(takes=2, gain=0.75, priority=70)
def scattergun() -> Signal:
    rack = mix(clang(700, 0.05), after(0.09, mix(clang(480, 0.07), click())))
    dry = mix(gunshot(62, 0.42), zap((900, 90), 0.2) * 0.35, after(0.36, rack) * 0.2)
    return reverb(dry, 0.6, 0.2)


@bank.sound(gain=0.8, priority=72, range=80)
def railgun() -> Signal:
    beam = decay(fm((2600, 1100, 800, 700), 0.8, 1.41, (5, 0.3)))
    dry = mix(gunshot(52, 0.3), zap((5000, 300, 70), 0.35) * 0.7, tremolo(beam, 45, 0.6) * 0.45,
              crackle(30, 0.6) * 0.25)
    return reverb(dry, 0.9, 0.3)


@bank.sound(gain=0.7, priority=70)
def launcher() -> Signal:
    return mix(thump(70, 0.28), burst((520, 190), 0.22, 7), click(1800) * 0.6,
               air((2400, 700), 0.45, 0.1) * 0.35)


@bank.sound(gain=0.35, priority=60, instances=1)
def weapon_switch() -> Signal:
    return mix(clang(850, 0.05) * 0.6, servo((260, 620), 0.13) * 0.4,
               after(0.13, mix(clang(520, 0.09), thump(140, 0.06), click())))


@bank.sound(gain=0.4, priority=60)
def grenade_throw() -> Signal:
    return mix(clang(2300, 0.14) * 0.4, after(0.03, air((400, 1400, 600), 0.28)))


@bank.sound(takes=2, gain=0.35, pitch_variation=0.1, range=30)
def grenade_bounce() -> Signal:
    return mix(clang(chance(380, 460), 0.14), thump(150, 0.05) * 0.7, click() * 0.4)


@bank.sound(gain=0.45, priority=60)
def sawblade() -> Signal:
    return mix(clang(1700, 0.5) * 0.6,
               decay(tremolo(servo((380, 900, 820, 640), 0.7), 42, 0.7), falls=2),
               air((2000, 5000), 0.25, 0.2) * 0.4)


@bank.sound(gain=0.35, pitch_variation=0.1, priority=35, instances=3, range=60)
def spawn() -> Signal:
    warp = swell(tremolo(fm((110, 260, 1100), 0.45, 1.5, 3), (14, 50), 0.7), 0.9)
    dry = mix(warp * 0.6, after(0.4, mix(thump(85, 0.16), crackle(14, 0.2) * 0.5)))
    return reverb(dry, 0.5, 0.25)


@bank.sound(gain=0.45, priority=68, instances=3, range=25)
def melee_windup() -> Signal:
    return mix(swell(servo((170, 330, 820), 0.36), 0.85), after(0.3, clang(2100, 0.16)) * 0.5)


@bank.sound(takes=2, gain=0.45, pitch_variation=0.1, range=25)
def melee_swing() -> Signal:
    return mix(air((500, 2300, 500), 0.22, 0.35), swell(servo((520, 160), 0.2), 0.3) * 0.3)


@bank.sound(gain=0.5, pitch_variation=0, priority=80, range=32)
def bomb_tick() -> Signal:
    return mix(click(3500) * 0.7, hold(fm(1568, 0.055, 1, 0.8), 0.001, 0.03) * 0.7,
               knock(900, 0.04) * 0.5)


@bank.sound(gain=0.45, pitch_variation=0, priority=82, instances=3, range=110)
def sniper_charge() -> Signal:
    return swell(tremolo(fm((420, 900, 2300), 1.1, 0.5, (0.5, 2)), (7, 40), 0.75),
                 0.96) + swell(saw((105, 575), 1.1), 0.96) * 0.15


@bank.sound(gain=0.75, priority=75, range=120)
def sniper_shot() -> Signal:
    dry = echo(mix(gunshot(85, 0.2), zap((6000, 900, 400), 0.16) * 0.7), 0.19, 0.2, 2)
    return reverb(dry, 0.9, 0.3)


@bank.sound(gain=0.42, priority=72, instances=3, range=80)
def chaingun_spin() -> Signal:
    return hold(tremolo(servo((70, 260, 430, 520), 0.8), (7, 26, 42), 0.8), 0.15, 0.08)


@bank.sound(takes=3, gain=0.33, priority=42, instances=5, range=80)
def chaingun_shot() -> Signal:
    return mix(gunshot(chance(115, 135), 0.11), clang(950, 0.05) * 0.25)


@bank.sound(gain=0.45, pitch_variation=0, priority=82, instances=2, range=110)
def rocket_warn() -> Signal:
    return echo(hold(lowpass(pulse((740, 1050), 0.11, 0.35), 3000)), 0.17, 1, 2)


@bank.sound(gain=0.65, priority=70, range=90)
def rocket_launch() -> Signal:
    return mix(gunshot(62, 0.2) * 0.8, drive(air((500, 1900, 1300, 600), 0.95, 0.12, 0.9), 2) * 0.7,
               crackle(50, 0.7) * 0.25)


@bank.sound(gain=0.55, priority=66, instances=2, range=80)
def flyer_fall() -> Signal:
    return mix(burst(2500, 0.12), tremolo(servo((950, 700, 400, 150), 1.3), (28, 7), 0.8) * 0.6,
               swell(sine((2100, 600), 1.3), 0.3) * 0.25, crackle(24, 1.0) * 0.4)


@bank.sound(gain=1.0, priority=92, instances=1, range=160, duck=0.5)
def spider_roar() -> Signal:
    throat = tremolo(fm((55, 98, 92, 80, 44), 1.9, 1.47, 9) + noise(1.9) * 0.6, (34, 22), 0.6)
    mouth = bandpass(throat, (350, 900, 750, 300), 3) + bandpass(throat, (1100, 2400, 1900, 900),
                                                                 4) + lowpass(throat, 200) * 0.5
    shriek = swell(fm((700, 1500, 1300, 600), 1.6, 1.13, 2), 0.3)
    return reverb(mix(hold(drive(mouth, 4), 0.12, 0.8), shriek * 0.2), 1.3, 0.35)


@bank.sound(takes=3, gain=0.4, pitch_variation=0.1, priority=40, range=55)
def spider_step() -> Signal:
    return mix(thump(54, 0.22), clang(chance(210, 290), 0.16) * 0.4, crackle(10, 0.1) * 0.35,
               click(1600) * 0.5)


@bank.sound(gain=0.6, priority=78, range=80)
def spider_web() -> Signal:
    return mix(thump(130, 0.08) * 0.7, tremolo(air((5000, 2200, 900), 0.45, 0.08), (70, 25), 0.8),
               decay(fm((1200, 240), 0.3, 2.01, 2)) * 0.35)


@bank.sound(gain=0.6, priority=78, range=80)
def spider_spit() -> Signal:
    bubbles = scatter(lambda: decay(sine((chance(250, 600), 1300), 0.05)), 14, 0.4)
    return mix(burst((400, 2400, 900), 0.3, 4), thump(95, 0.12) * 0.6, bubbles * 0.55,
               hiss(0.45) * 0.25)


@bank.sound(gain=0.55, priority=65, instances=2, range=70)
def spider_climb() -> Signal:
    return mix(echo(mix(knock(310), clang(640, 0.06) * 0.4), 0.115, 0.9, 7),
               servo((130, 220, 150, 280), 0.9) * 0.22, crackle(26, 0.9) * 0.3)


@bank.sound(gain=1.0, priority=88, instances=2, range=130)
def spider_slam() -> Signal:
    dry = drive(mix(thump(38, 0.9), rumble((2500, 260, 90), 1.3), clang(105, 0.9) * 0.5,
                    click(1500, 0.04), after(0.12, debris(14, 0.8)) * 0.16), 2)
    return reverb(dry, 1.1, 0.3)


@bank.cue(gain=0.55)
def webbed() -> Signal:
    return mix(burst((2600, 450), 0.2, 2),
               tremolo(decay(fm((330, 130, 85), 0.6, 2, 2.5), falls=3), (26, 7), 0.8) * 0.7)


@bank.cue(gain=0.5)
def poisoned() -> Signal:
    bubbles = scatter(lambda: decay(sine((chance(200, 500), 1000), 0.07)), 20, 0.7)
    return mix(bubbles, hiss(0.8) * 0.3,
               decay(saw((233, 196), 0.7) + saw((247, 185), 0.7), 0.05, 3) * 0.15)


@bank.cue(gain=0.45)
def multiplier() -> Signal:
    return reverb(mix(chime((79, 86, 91), 0.045, 0.3), zap((400, 1600), 0.12) * 0.25), 0.5, 0.25)


@bank.cue(gain=0.7, duck=0.5)
def round_start() -> Signal:
    horn = mix(brass((40, 52, 59), 0.2), after(0.22, brass((40, 52, 59, 64), 0.8)))
    dry = mix(air((300, 4000), 0.35, 0.95) * 0.4,
              after(0.33, mix(drive(horn, 2), echo(thump(50, 0.4), 0.22, 1, 1) * 0.8)))
    return reverb(dry, 1.2, 0.35)


@bank.cue(gain=0.65, duck=0.5)
def round_clear() -> Signal:
    dry = mix(brass((55, 62, 67), 0.15), after(0.16, brass((57, 62, 69), 0.15)),
              after(0.32, mix(brass((52, 64, 68, 71), 0.9),
                              chime((83, 88, 92, 95), 0.07, 0.7) * 0.6, thump(62, 0.3) * 0.6)))
    return reverb(dry, 1.2, 0.35)


bank.line("voice_round", "Hostiles inbound.")
bank.line("voice_clear", "Area swept. Choose an upgrade.")
bank.line("voice_boss", "Warning. Large pest detected.", priority=94)
bank.line("voice_boss_down", "Pest recycled.", priority=94)
bank.line("voice_chain", "Chain reaction!", priority=86)
bank.line("voice_low_health", "Armour critical.", priority=92)
bank.line("voice_game_over", "Unit scrapped. Warranty void.", priority=96, pitch=12, speed=135)
bank.line("voice_high_score", "New high score!", priority=97, pitch=40)
bank.line("voice_horde", "Here they come. All of them.", priority=94)

if __name__ == "__main__":
    bank.write()
