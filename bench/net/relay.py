#!/usr/bin/env python3
"""A bad line between one program and a UDP port of this machine, with seeded delay, jitter and
loss. It lies under the transport, so reliable messages pay for their losses too.

As a program it prints its own port, and at SIGTERM a line of JSON with the bytes each way."""

import argparse
import heapq
import json
import random
import select
import signal
import socket
import time
from typing import Optional

HERE = "127.0.0.1"
HEADERS = 28  # bytes of UDP's and IP's
LONGEST_SLEEP = 0.1  # seconds, before it looks whether it is to stop

Address = tuple[str, int]


class Relay:
    """`delay` is the seconds each way, and a datagram takes up to `jitter` more or less."""

    def __init__(self, target: int, delay: float, jitter: float, loss: float, seed: int) -> None:
        self.delay, self.jitter, self.loss = delay, jitter, loss
        self.host: Address = (HERE, target)
        self.guest: Optional[Address] = None
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
        self.socket.bind((HERE, 0))
        self.port: int = self.socket.getsockname()[1]
        self.bytes = {"up": 0, "down": 0}
        self.chance = {way: random.Random(f"{seed} {way}") for way in self.bytes}
        self.flights: list[tuple[float, Address, bytes]] = []
        self.stopping = False

    def take(self) -> None:
        data, sender = self.socket.recvfrom(65536)
        way = "down" if sender == self.host else "up"
        self.guest = sender if way == "up" else self.guest
        self.bytes[way] += len(data) + HEADERS
        lost = self.chance[way].random() < self.loss
        due = time.monotonic() + self.delay + self.chance[way].uniform(-self.jitter, self.jitter)
        if self.guest and not lost:
            heapq.heappush(self.flights, (due, self.host if way == "up" else self.guest, data))

    def run(self) -> None:
        """Returns once `stopping` is set."""
        while not self.stopping:
            now = time.monotonic()
            while self.flights and self.flights[0][0] <= now:
                _, address, data = heapq.heappop(self.flights)
                self.socket.sendto(data, address)
            rest = min(self.flights[0][0] - now, LONGEST_SLEEP) if self.flights else LONGEST_SLEEP
            if select.select([self.socket], [], [], rest)[0]:
                self.take()
        self.socket.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", type=int, help="the host's port")
    parser.add_argument("--delay", type=float, default=0, help="seconds each way")
    parser.add_argument("--jitter", type=float, default=0, help="seconds more or less")
    parser.add_argument("--loss", type=float, default=0, help="0 to 1")
    parser.add_argument("--seed", type=int, default=0)
    relay = Relay(**vars(parser.parse_args()))
    signal.signal(signal.SIGTERM, lambda *_: setattr(relay, "stopping", True))
    print(relay.port, flush=True)
    relay.run()
    print(json.dumps(relay.bytes))


if __name__ == "__main__":
    main()
