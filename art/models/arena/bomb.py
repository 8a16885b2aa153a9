"""The walking bomb: a striped ball with a lit fuse."""

from kit import clips
from kit.export import save
from kit.finish import CAST
from kit.model import Model
from kit.paint import BLACK, CREAM, DARK, IRON, RED_GLOW, RUST, STEEL, YELLOW, Bare
from kit.parts import BACKWARD, circle
from kit.pose import Clip, Pose, wave

SHELL = Bare("#55516a", CAST)
robot = Model("bomb", 600)
robot.joint("hips", "root", (0, 0.38, 0))
shell = robot.joint("shell", "hips", (0, 0.24, 0))
fuse = robot.joint("fuse", "shell", (0, 0.44, 0))
thigh = robot.pair("thigh", "hips", (0.18, 0, 0))
shin = robot.pair("shin", "thigh", (0, -0.15, 0))
foot = robot.pair("foot", "shin", (0, -0.15, 0))
robot.limb("foot", bend=(0.3, 0, 1))

shell.lathe((0, 0, 0), [(0, -0.35), (0.26, -0.3), (0.39, -0.17), (0.44, -0.16), (0.45, -0.03),
                        (0.42, 0), (0.39, 0.18), (0.28, 0.33), (0.13, 0.4)],
            (DARK, SHELL, DARK, YELLOW, RED_GLOW, SHELL, SHELL, YELLOW), 10)
shell.around(10).decal((0, -0.095, 0.428), [(-0.11, -0.064), (-0.01, -0.064), (0.11, 0.064),
                                            (0.01, 0.064)], BLACK, (4, 0, 0))
shell.lathe((0, 0.39, 0), [(0.14, 0), (0.13, 0.07), (0, 0.07)], (IRON, STEEL), 6)
eye = shell.moved((0, 0.15, 0.33), (78, 0, 0))
eye.lathe((0, 0, 0), [(0.2, -0.03), (0.18, 0.09), (0.145, 0.09), (0, 0.11)],
          (STEEL, BLACK, RED_GLOW), 8)
eye.decal((0, 0.116, 0.01), circle(0.045, 4), BLACK, BACKWARD)
robot.both("shell").box((0.1, 0.29, 0.385), (0.24, 0.07, 0.13), YELLOW, turn=(-10, 8, 22))
fuse.rod((0, 0, 0), (0, 0.11, -0.02), 0.03, CREAM, sides=4, caps=False)
fuse.rod((0, 0.1, -0.015), (0, 0.18, -0.1), 0.03, CREAM, sides=4, caps=False)
spark = robot.joint("spark", "fuse", (0, 0.19, -0.11))
for sign in (1, -1):
    spark.hull([(x * 0.055 * sign, y * 0.055, x * y * 0.055) for x in (-1, 1) for y in (-1, 1)],
               RED_GLOW)
robot.both("shell").lathe((0.16, 0.12, -0.3), [(0.07, 0), (0.07, 0.14), (0.1, 0.24), (0.065, 0.24),
                                               (0, 0.2)], (IRON, STEEL, DARK, RED_GLOW), 5,
                          (-58, -20, 0))
for angle in (70, 110, -70, -110):
    shell.moved(turn=(0, angle, 0)).rod((0, 0.15, 0.35), (0, 0.24, 0.55), 0.07, STEEL, 0, 4, False)

thigh.rod((0, 0.02, 0), (0, -0.17, 0), 0.055, IRON, sides=4, caps=False)
shin.rod((0, 0.02, 0), (0, -0.15, 0), 0.05, DARK, sides=4, caps=False)
foot.box((0, -0.02, 0.04), (0.2, 0.12, 0.29), RUST, 0.022, top=(0.7, 0.6), lean=-0.03)

STANCE = Pose(hips_at=(0, -0.025, 0), foot_to=(0.03, 0, 0), foot=(0, 16, 0))


def burn(phase: float) -> Pose:
    return Pose(spark=(0, 360 * phase, 0), spark_size=1.1 + 0.3 * wave(phase * 3),
                fuse=10 * wave(phase * 2))


def swell(phase: float) -> Pose:
    """The shake runs from 3 to 15 times a second."""
    beat = 3.6 * phase + 7.2 * phase ** 2
    size = 1 + 0.42 * phase ** 2 + 0.05 * phase * wave(beat, 0.25)
    return STANCE + burn(beat / 4) + Pose(
        shell_size=size, shell_at=(0.03 * phase * wave(beat), 0.3 * (size - 1), 0),
        shell=(-10 * phase, 0, (4 + 7 * phase) * wave(beat)), hips_at=(0, -0.07 * phase, 0),
        spark_size=1 + 0.4 * phase)


robot.animate(
    idle=clips.idle(robot, STANCE, 1.6).plus(burn).plus(
        lambda phase: Pose(shell=(0, 16 * wave(phase), 3 * wave(phase * 2)))),
    run=clips.gait(robot, STANCE, 4.5, 0.3, lift=0.5).plus(burn).plus(
        lambda phase: Pose(shell=(12, 7 * wave(phase, 0.25), 8 * wave(phase)), fuse=-25)),
    attack=Clip(1.2, swell),
    tumble=clips.tumble(robot, 0.4).plus(burn),
    getup=clips.getup(robot, STANCE).plus(burn),
    spawn=clips.spawn(robot, STANCE).plus(burn))
save(robot)
