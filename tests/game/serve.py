"""Starts `scrapstorm serve` on a free port of this machine, and asks it well and badly."""

import contextlib
import http.client
import os
import random
import re
import signal
import socket
import struct
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

GAME = Path(os.environ["TEST_BUILD"]) / "bin/scrapstorm"
PATIENCE = 120  # seconds; nothing waits for a fixed time
SECRET = b"not for strangers"
PACK = random.Random(1).randbytes(3_000_000)
FULL, OVERRUN = 4005, 4006  # the reasons of engine/net/link.h, as a WebSocket's close codes
BINARY, CLOSE, FINAL = 2, 8, 128
UPGRADE = (b"GET /room/00 HTTP/1.1\r\nHost: here\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
           b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n%s\r\n")


def frame(first: int, data: bytes) -> bytes:
    size = bytes([128 | len(data)]) if len(data) < 126 else struct.pack(">BH", 254, len(data))
    return bytes([first]) + size + bytes(4) + data


def close_code(line: socket.socket) -> int:
    while True:
        first, size = line.recv(2, socket.MSG_WAITALL)
        data = line.recv(size, socket.MSG_WAITALL) if size else b""
        if first == FINAL | CLOSE:
            return int.from_bytes(data[:2], "big")


class Serve(unittest.TestCase):
    def setUp(self) -> None:
        self.stack = self.enterContext(contextlib.ExitStack())
        self.top = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.web = self.top / "web"
        files = {"web/index.html": b"<p>page", "web/packs/1.pack": PACK, "web/a b ä.wasm": b"\0asm",
                 "web/packs.json": b"{}", "web/empty.js": b"", "web/.env": SECRET,
                 "web/.git/config": SECRET, "web-old/secret": SECRET, "secret": SECRET}
        for name, data in files.items():
            (self.top / name).parent.mkdir(exist_ok=True)
            (self.top / name).write_bytes(data)
        links = {"out": "../secret", "up": "..", "old": "../web-old", "env": ".env",
                 "same.html": "index.html", "loop": "loop"}
        for name, target in links.items():
            (self.web / name).symlink_to(target)
        os.mkfifo(self.web / "pipe")
        self.server = self.enterContext(subprocess.Popen(
            [GAME, "serve", "127.0.0.1:0", "--web", self.web], stdout=subprocess.PIPE, text=True,
            env={**os.environ, "SDL_VIDEODRIVER": "none"}))
        self.addCleanup(self.server.kill)
        assert self.server.stdout
        self.port = int(re.findall(r"http://127.0.0.1:(\d+)/", self.server.stdout.readline())[0])

    def tearDown(self) -> None:
        self.stack.close()
        self.server.send_signal(signal.SIGTERM)
        self.assertEqual(self.server.wait(PATIENCE), 0)

    def dial(self) -> socket.socket:
        line = socket.create_connection(("127.0.0.1", self.port), PATIENCE)
        return self.stack.enter_context(line)

    def ask(self, path: bytes) -> bytes:
        with self.dial() as line, contextlib.suppress(ConnectionError):
            line.sendall(b"GET %s HTTP/1.1\r\nHost: here\r\nConnection: close\r\n\r\n" % path)
            return b"".join(iter(lambda: line.recv(65536), b""))
        return b""

    def websocket(self, header: bytes = b"") -> socket.socket:
        line = self.dial()
        line.sendall(UPGRADE % header)
        head = b""
        while not head.endswith(b"\r\n\r\n"):
            head += line.recv(1) or self.fail(head)
        self.assertIn(b" 101 ", head)
        return line

    def test_files_come_whole_with_their_types_on_one_connection(self) -> None:
        client = http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE)
        self.stack.callback(client.close)
        for method, path, status, kind, body in [
                ("GET", "/?mode=arena", 200, "text/html", b"<p>page"),
                ("HEAD", "/packs/1.pack", 200, "application/octet-stream", b""),
                ("GET", "/packs/1.pack", 200, "application/octet-stream", PACK),
                ("HEAD", "/none", 404, "text/plain", b""),
                ("GET", "/a%20b%20%C3%A4.wasm", 200, "application/wasm", b"\0asm"),
                ("GET", "/empty.js", 200, "text/javascript", b""),
                ("GET", "/same.html", 200, "text/html", b"<p>page"),
                ("GET", "/packs.json", 200, "application/json", b"{}"),
                ("POST", "/", 501, "text/plain", b"")]:
            client.request(method, path)
            answer = client.getresponse()
            self.assertEqual((answer.status, answer.headers.get_content_type()), (status, kind))
            self.assertTrue(answer.read() == body, path)
            self.assertEqual("immutable" in answer.headers["Cache-Control"], path.endswith(".pack"))

    def test_nothing_else_is_served(self) -> None:
        for path in rf"""/../secret ../secret /packs/../../secret /%2e%2e/secret /%2e%2e%2fsecret
                /..%2fsecret /%252e%252e/secret /..\secret /..%5csecret /.. /../web-old/secret
                -old/secret /{self.top}/secret http://here/../secret /out /up/secret /old/secret
                /.env /%2eenv /env /.git/config /packs/../.env /.env%00.html /packs /packs/ /pipe
                /loop /{"a" * 5000}""".split():
            answer = self.ask(path.encode())
            self.assertNotIn(SECRET, answer, path)
            if path != "/..":
                self.assertNotIn(b" 200 ", answer, path)
        self.assertIn(b"<p>page", self.ask(b"/"))

    def test_a_message_that_is_too_long_closes_its_link_also_in_parts(self) -> None:
        for data in (frame(FINAL | BINARY, bytes(16385)),
                     frame(BINARY, bytes(9000)) + frame(0, bytes(9000))):
            line = self.websocket()
            line.sendall(data)
            self.assertEqual(close_code(line), OVERRUN)

    def test_one_client_of_a_proxy_cannot_keep_another_out(self) -> None:
        header = b"X-Forwarded-For: 10.0.0.%d, 192.0.2.%d\r\n"
        lines = [self.websocket(header % (claim, 1)) for claim in range(33)]
        other = self.websocket(header % (0, 2))
        self.assertEqual(close_code(lines[-1]), FULL)
        other.sendall(frame(FINAL | BINARY, b"\xff"))
        self.assertGreater(close_code(other), 4031)  # the room's own answer to nonsense

    def test_damaged_requests_and_datagrams_harm_nobody_else(self) -> None:
        chance = random.Random(1)
        seeds = [UPGRADE % b"X-Forwarded-For: 2001:db8::1\r\n" + frame(FINAL | BINARY, bytes(200)),
                 b"GET /packs/1.pack?a=%20 HTTP/1.1\r\nHost: here\r\n\r\n" * 2,
                 b"GET / HTTP/1.1\r\nHost: here\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n\r\n",
                 b"POST / HTTP/1.1\r\nHost: here\r\nContent-Length: 2\r\n\r\nab"]
        datagrams = self.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        for round_number in range(200):
            data = bytearray(chance.choice(seeds))
            for _ in range(round_number % 4):
                at = chance.randrange(len(data))
                data[at:at + chance.randrange(3)] = chance.randbytes(chance.randrange(3))
            with self.dial() as line:
                line.sendall(data)
                datagrams.sendto(b"\x0f\xff" + chance.randbytes(chance.choice([2, 48, 5000])),
                                 ("127.0.0.1", self.port))
                self.assertIn(b"<p>page", self.ask(b"/"))

    def test_it_sleeps_while_idle_and_says_goodbye(self) -> None:
        def seconds_used() -> float:
            return int(Path(f"/proc/{self.server.pid}/schedstat").read_text().split()[0]) / 1e9

        self.dial().sendall(b"GET /packs/1.pack HTTP/1.1\r\nHost: here\r\n\r\n" * 9)
        self.dial().sendall(b"GET / HT")
        line = self.websocket()
        before = seconds_used()
        time.sleep(1)
        self.assertLess(seconds_used() - before, 0.3)
        self.server.send_signal(signal.SIGTERM)
        self.assertGreater(close_code(line), 4031)
        line.close()
        self.server.wait(PATIENCE)

    def test_wrong_usage_and_a_port_in_use_are_told_apart(self) -> None:
        for words, status, part in [(list[str](), 2, "PORT"), (["99999"], 2, "99999"),
                                    (["0", "--bot"], 2, "--bot"),
                                    (["127.0.0.1:0", "--web", str(self.top)], 1, "index.html"),
                                    (["127.0.0.1:0", "--proxy", "front"], 1, "front"),
                                    ([f"127.0.0.1:{self.port}"], 1, "in use")]:
            ended = subprocess.run([GAME, "serve", *words], capture_output=True, text=True,
                                   timeout=PATIENCE)
            self.assertEqual(ended.returncode, status, words)
            self.assertIn(part, ended.stderr)


if __name__ == "__main__":
    unittest.main()
