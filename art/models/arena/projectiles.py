"""Things that fly: origin at the centre, travelling along +Z."""

from kit.export import save
from kit.model import Model
from kit.paint import (AMBER_GLOW, CREAM, CYAN_GLOW, DARK, GREEN_GLOW, IRON, ORANGE, RED, STEEL,
                       glow)
from kit.parts import FORWARD, ZERO, circle

SILK_GLOW = glow("#9fb4c4")
SPOKES = 8

grenade = Model("grenade", 200)
grenade.on().lathe(ZERO, [(0, -0.14), (0.09, -0.12), (0.135, -0.03), (0.135, 0.03), (0.09, 0.12),
                          (0.05, 0.13), (0.05, 0.18), (0, 0.18)],
                   (DARK, ORANGE, CYAN_GLOW, ORANGE, DARK, STEEL, CYAN_GLOW))
grenade.on().box((0.09, 0.11, 0), (0.02, 0.19, 0.05), CREAM, turn=(0, 0, 38))

missile = Model("missile", 200)
missile.on().lathe(ZERO, [(0, -0.55), (0.07, -0.32), (0.09, -0.32), (0.07, -0.24), (0.1, -0.2),
                          (0.1, 0.12), (0.11, 0.2), (0, 0.4)],
                   (AMBER_GLOW, DARK, IRON, DARK, CREAM, DARK, RED), 6, FORWARD)
missile.on().around(4, "Z").plate((0, 0.08, -0.18), [(-0.14, 0), (0.08, 0), (0.16, 0.15),
                                                     (0.04, 0.15)], 0.02, RED, (0, 90, 0))

web = Model("web", 450)
strands = web.on().around(SPOKES, "Z")
strands.rod((0, 0, 0.12), (0, 0.68, -0.08), 0.018, SILK_GLOW, sides=3, caps=False)
strands.rod((0, 0.62, -0.06), (0, 0.78, -0.11), 0.05, DARK, 0, 4)
for radius in (0.19, 0.37, 0.55):
    depth, diagonal = 0.12 - radius * 0.3, radius * 0.707
    sag = (radius * 0.34, radius * 0.82, depth)
    strands.rod((0, radius, depth), sag, 0.014, SILK_GLOW, sides=3, caps=False)
    strands.rod(sag, (diagonal, diagonal, depth), 0.014, SILK_GLOW, sides=3, caps=False)

poison = Model("poison", 200)
poison.on().lathe(ZERO, [(0, -0.55), (0.1, -0.26), (0.22, -0.06), (0.23, 0.08), (0.14, 0.21),
                         (0, 0.25)], ("#2c6b1a", "#58b01e", GREEN_GLOW, GREEN_GLOW, GREEN_GLOW), 7,
                  FORWARD)
for at, radius in (((0.2, 0.1, -0.3), 0.07), ((-0.17, -0.1, -0.4), 0.06), ((0, 0.14, -0.6), 0.045)):
    poison.on().ball(at, radius, GREEN_GLOW, 5, 3)

sawblade = Model("sawblade", 300)
sawblade.on().lathe(ZERO, [(0, -0.05), (0.1, -0.05), (0.15, -0.025), (0.2, -0.022), (0.33, 0),
                           (0.2, 0.022), (0.15, 0.025), (0.1, 0.05), (0, 0.05)],
                    (DARK, ORANGE, CYAN_GLOW, STEEL, STEEL, CYAN_GLOW, ORANGE, DARK), 10)
sawblade.on().around(10).plate(ZERO, [(-0.1, 0.28), (0.08, 0.28), (0.13, 0.43)], 0.016, CREAM,
                               FORWARD)

orb = Model("drone_orb", 300)
orb.on().lathe(ZERO, [(0, -0.2), (0.13, -0.16), (0.2, -0.03), (0.2, 0.03), (0.15, 0.14),
                      (0.11, 0.16), (0, 0.17)], (DARK, CREAM, CYAN_GLOW, CREAM, ORANGE, DARK), 8,
               FORWARD)
orb.on().decal((0, 0, 0.175), circle(0.07, 6), CYAN_GLOW)
orb.on().around(3, "Z").box((0, 0.25, -0.04), (0.05, 0.18, 0.2), ORANGE, 0.01, top=(0.6, 0.4),
                            lean=-0.1)

save(grenade, missile, web, poison, sawblade, orb)
