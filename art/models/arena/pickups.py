"""A cross, a battery and a bolt, each about 0.6 m tall and standing on its origin."""

from kit.export import save
from kit.model import Model
from kit.paint import AMBER_GLOW, CREAM, CYAN_GLOW, DARK, GREEN_GLOW, IRON, STEEL
from kit.parts import ZERO

MIDDLE = (0, 0.3, 0)

health = Model("pickup_health", 300)
cross = health.on().moved(MIDDLE)
cross.box(ZERO, (0.23, 0.6, 0.11), CREAM, 0.02)
cross.box(ZERO, (0.6, 0.23, 0.1), CREAM, 0.02)
cross.box(ZERO, (0.15, 0.52, 0.16), GREEN_GLOW)
cross.box(ZERO, (0.52, 0.15, 0.15), GREEN_GLOW)

energy = Model("pickup_energy", 300)
energy.on().lathe(ZERO, [(0, 0), (0.16, 0), (0.19, 0.03), (0.19, 0.11), (0.15, 0.11), (0.15, 0.43),
                         (0.19, 0.43), (0.19, 0.51), (0.16, 0.54), (0.07, 0.54), (0.07, 0.6),
                         (0, 0.6)],
                  (DARK, STEEL, IRON, DARK, CYAN_GLOW, DARK, CREAM, CREAM, DARK, STEEL, CYAN_GLOW))
energy.on().around(4).box((0, 0.27, 0.155), (0.045, 0.34, 0.04), DARK)

overdrive = Model("pickup_overdrive", 300)
BOLT = [(-0.12, -0.34), (0.2, 0.08), (0.04, 0.08), (0.14, 0.34), (-0.06, 0.34), (-0.19, -0.05),
        (-0.03, -0.05)]
overdrive.on().plate(MIDDLE, BOLT, 0.12, AMBER_GLOW)
overdrive.on().lathe(MIDDLE, [(0.26, -0.02), (0.3, -0.02), (0.3, 0.02), (0.26, 0.02),
                              (0.26, -0.02)], (DARK, STEEL, DARK, IRON), 10, (90, 0, 0))

save(health, energy, overdrive)
