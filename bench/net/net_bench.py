#!/usr/bin/env python3
"""Co-op between real processes on this machine. Each guest's packets pass through a relay of its
own, which counts them and adds seeded delay, jitter and loss. Bots play every seat."""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from typing import Any, Callable, Optional

from relay import HERE, Relay

PLAYERS = 4
TICK_RATE = 60
CODE = "bench"
DELAY, JITTER, LOSS = 0.060, 0.020, 0.03  # each way
STOP_SECONDS = 5
SHOTS = ("shot.blaster", "shot.scattergun", "shot.railgun")
# Four hordes of 100,000 need more than two cores in real time, so there all clocks run slower.
SLOWNESS = 5
SLOW_CLOCK = "/usr/$LIB/faketime/libfaketimeMT.so.1"
PATIENCE = 120  # seconds for anything that ought to happen at once

Report = dict[str, Any]


class Player:
    """One running game, whose messages are kept with the time at which each came."""

    def __init__(self, stack: ExitStack, program: str, *arguments: str, slowness: int = 1) -> None:
        clock = {"LD_PRELOAD": SLOW_CLOCK, "FAKETIME": f"+0 x{1 / slowness}"}
        self.started = time.monotonic()
        self.process = subprocess.Popen([program, *arguments, "--bot", "--headless", "--report"],
                                        stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                                        env=os.environ | clock if slowness > 1 else None)
        stack.callback(self.process.wait)
        stack.callback(self.process.kill)
        self.lines: list[tuple[float, str]] = []
        self.listener = threading.Thread(target=self.listen, daemon=True)
        self.listener.start()

    def listen(self) -> None:
        for line in self.process.stderr or ():
            self.lines.append((time.monotonic(), line))

    def failure(self, what: str) -> RuntimeError:
        return RuntimeError(f"{what}:\n" + "".join(line for _, line in self.lines))

    def says(self, pattern: str, since: float = 0) -> tuple[float, re.Match[str]]:
        """Waits for a message, and returns when it came."""
        deadline = time.monotonic() + PATIENCE
        while True:
            ended = not self.listener.is_alive() or time.monotonic() > deadline
            for when, line in self.lines:
                if when >= since and (found := re.search(pattern, line)):
                    return when, found
            if ended:
                raise self.failure(f"a player never said '{pattern}'")
            time.sleep(0.02)

    def report(self) -> Report:
        output = self.process.stdout.read() if self.process.stdout else ""
        self.listener.join()
        if self.process.wait() != 0:
            raise self.failure("a player failed")
        report: Report = json.loads(output)
        return report


class Room(ExitStack):
    """A host, and guests who reach it over the bad line. `later` seats are left to bots."""

    def __init__(self, program: str, run: list[str], seed: int, later: int = 0,
                 slowness: int = 1) -> None:
        super().__init__()
        self.program, self.seed, self.slowness = program, seed, slowness
        self.relays: list[Relay] = []
        self.players = [Player(self, program, *run, f"--seed={seed}", f"--host={HERE}:0",
                               f"--code={CODE}", f"--players={PLAYERS - later}", f"--bots={later}",
                               slowness=slowness)]
        self.port = int(self.players[0].says(r"hosting at [\d.]+:(\d+)")[1][1])
        for _ in range(PLAYERS - later - 1):
            self.join()

    def join(self) -> Player:
        relay = Relay(self.port, DELAY * self.slowness, JITTER * self.slowness, LOSS,
                      self.seed * PLAYERS + len(self.relays))
        threading.Thread(target=relay.run, daemon=True).start()
        self.callback(setattr, relay, "stopping", True)
        self.relays.append(relay)
        self.players.append(Player(self, self.program, "join", f"{HERE}:{relay.port}",
                                   f"--code={CODE}", slowness=self.slowness))
        return self.players[-1]

    def reports(self) -> list[Report]:
        return [player.report() for player in self.players]

    def traffic(self, way: str, ticks: int) -> float:
        """Returns the busiest guest's kB/s, counting the lobby's bytes as the run's."""
        return max(relay.bytes[way] for relay in self.relays) / 1000 / (ticks / TICK_RATE)


def differing(reports: list[Report]) -> int:
    """Counts the mends, and the players who ended elsewhere than the host."""
    ends = [(report["ticks"], report["hash"]) for report in reports]
    mends: int = max(report["net"]["resyncs"] for report in reports)
    return mends + sum(end != ends[0] for end in ends)


def hit_rate(reports: list[Report]) -> float:
    def total(wanted: Callable[[str], bool]) -> int:
        return sum(count for report in reports for name, count in report["counts"].items()
                   if wanted(name))
    return total(lambda name: name in ("hit", "crit")) / max(total(lambda name: name in SHOTS), 1)


class Bench:
    def __init__(self, program: str, as_json: bool) -> None:
        self.program, self.as_json = program, as_json
        self.missed = False

    def print(self, variant: str, size: int, ours_ms: Optional[float], met: bool,
              **figures: float) -> None:
        self.missed |= not met
        figures = {name: round(value, 3) for name, value in figures.items()}
        if self.as_json:
            line = json.dumps({"name": "net", "size": size, "variant": variant,
                               "ours_ms": ours_ms and round(ours_ms, 1), "peer": None,
                               "peer_ms": None, **figures, "met": met})
        else:
            parts = [f"{ours_ms:.0f} ms"] if ours_ms is not None else []
            parts += [f"{name} {value:g}" for name, value in figures.items()]
            line = f"net {size} ({variant}): {', '.join(parts)}{'' if met else '  MISSED'}"
        print(line, flush=True)

    def bad_line(self, ticks: int) -> None:
        """Plays Arena, again with the next seed whenever a run ends, and each also offline."""
        online: list[list[Report]] = []
        offline: list[Report] = []
        down = up = 0.0
        left = ticks
        while left > 0:
            run, seed = ["arena", f"--ticks={left}"], len(online) + 1
            with Room(self.program, run, seed) as room:
                online.append(room.reports())
                played = online[-1][0]["ticks"]
                down += room.traffic("down", ticks)
                up += room.traffic("up", ticks)
                offline.append(Player(room, self.program, "arena", f"--ticks={played}",
                                      f"--seed={seed}", f"--players={PLAYERS}").report())
            left -= played
        hosts = [reports[0] for reports in online]
        late = max(sum(reports[i]["net"]["late_ticks"] for reports in online)
                   for i in range(PLAYERS)) / ticks
        hashes = sum(differing(reports) for reports in online)
        self.print("120 ms, 20 ms jitter, 3% loss", PLAYERS, late * ticks * 1000 / TICK_RATE,
                   hashes == 0 and late < 0.01 and max(down, up) < 12, ticks=ticks,
                   runs=len(online), differing_hashes=hashes, late_percent=100 * late,
                   down_kb_s=down, up_kb_s=up)
        hits = hit_rate(hosts) / hit_rate(offline)
        score = sum(each["score"] for each in hosts) / sum(each["score"] for each in offline)
        self.print("bots there, against no delay", PLAYERS, None, min(hits, score) >= 0.9,
                   hit_rate_percent=100 * hits, score_percent=100 * score)
        correction = max(each["correction"]["p95"] for reports in online for each in reports)
        self.print("correction there", PLAYERS, None, correction < 0.1, p95_cm=100 * correction)

    def traffic(self, enemies: int, slowness: int) -> None:
        run = ["arena", f"--horde={enemies}", "--ticks=600"]
        with Room(self.program, run, 1, slowness=slowness) as room:
            reports = room.reports()
            down, up = (room.traffic(way, reports[0]["ticks"]) for way in ("down", "up"))
        self.print("traffic for a guest", enemies, None,
                   max(down, up) < 12 and not differing(reports), ticks=reports[0]["ticks"],
                   down_kb_s=down, up_kb_s=up, differing_hashes=differing(reports),
                   late_ticks=max(report["net"]["late_ticks"] for report in reports))

    def stop(self) -> None:
        with Room(self.program, ["arena", "--ticks=1200"], 1) as room:
            time.sleep(8)
            stopped = room.players[-1]
            stopped.process.send_signal(signal.SIGSTOP)
            time.sleep(STOP_SECONDS)
            woken = time.monotonic()
            stopped.process.send_signal(signal.SIGCONT)
            seconds = stopped.says("caught up", woken)[0] - woken
            reports = room.reports()
        late = max(report["net"]["late_ticks"] for report in reports[:-1])
        self.print("catching up after five seconds", PLAYERS, 1000 * seconds,
                   late < reports[0]["ticks"] / 100 and not differing(reports),
                   others_late_ticks=late, differing_hashes=differing(reports))

    def join(self, enemies: int) -> None:
        with Room(self.program, ["arena", f"--horde={enemies}", "--ticks=900"], 1, later=1) as room:
            time.sleep(8)
            joiner = room.join()
            seconds = joiner.says("caught up")[0] - joiner.started
            reports = room.reports()
        self.print("joining in mid-run", enemies, 1000 * seconds,
                   seconds < 3 and not differing(reports), differing_hashes=differing(reports),
                   others_late_ticks=max(report["net"]["late_ticks"] for report in reports[:-1]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the built scrapstorm")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--short", action="store_true", help="half a minute in place of ten")
    options = parser.parse_args()
    bench = Bench(options.program, options.json)
    try:
        bench.bad_line((30 if options.short else 600) * TICK_RATE)
        bench.traffic(100, 1)
        bench.traffic(100000, SLOWNESS)
        bench.stop()
        bench.join(10000)
    except RuntimeError as error:
        print(f"net: {error}", file=sys.stderr)
        return 1
    return int(bench.missed)


if __name__ == "__main__":
    sys.exit(main())
