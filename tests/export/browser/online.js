// Browsers in rooms with native programs and with each other.
"use strict";

const {spawn} = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const {PATIENCE, assert, forwardTo, test} = require("./support.js");

const TICKS = 300;

// Runs `body` with a function that starts the native game, and ends all that it has started.
async function withNatives(body) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "swarf-"));
  const env = {...process.env, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, XDG_CACHE_HOME: home};
  const started = [];
  const start = (...words) => {
    const child = spawn(path.join(process.env.TEST_BUILD, "bin/scrapstorm"), words, {env});
    let output = "";
    let all = "";
    child.stdout.on("data", data => (output += data, all += data));
    child.stderr.on("data", data => all += data);
    const ended = new Promise(resolve => child.on("close", resolve));
    started.push({child, ended});
    return {
      async says(pattern) {
        const deadline = Date.now() + PATIENCE;
        while (!pattern.test(all)) {
          assert.ok(child.exitCode === null && Date.now() < deadline, `no ${pattern} in: ${all}`);
          await new Promise(resolve => setTimeout(resolve, 20));
        }
        return all.match(pattern)[1];
      },
      async report() {
        assert.equal(await ended, 0, all);
        return JSON.parse(output.slice(output.indexOf("{")));
      },
    };
  };
  try {
    await body(start);
  } finally {
    started.forEach(({child}) => child.kill());
    await Promise.all(started.map(({ended}) => ended));
    fs.rmSync(home, {recursive: true});
  }
}

// A room keeps real time. probe.hide() then does what a browser does to a tab that is hidden.
function prepare(tab) {
  return tab.page.addInitScript(() => {
    delete performance.now;
    const refresh = requestAnimationFrame;
    const held = [];
    window.requestAnimationFrame = frame => document.hidden ? held.push(frame) : refresh(frame);
    probe.hide = value => {
      Object.defineProperty(document, "hidden", {value, configurable: true});
      document.dispatchEvent(new Event("visibilitychange"));
      held.splice(0).forEach(frame => requestAnimationFrame(frame));
    };
  });
}

function expectOneRun(reports) {
  for (const report of reports) {
    assert.deepEqual([report.ticks, report.players, report.hash, report.net.resyncs],
                     [TICKS, reports.length, reports[0].hash, 0]);
    assert.ok(report.net.bytes_sent > TICKS, "a player sent no Commands");
  }
}

test("a native host, a native guest and a browser end with one hash", tab =>
  withNatives(async start => {
    const playing = ["--code=A&B", "--bot", "--headless", "--report"];
    const host = start("arena", "--host=127.0.0.1:0", "--players=3", `--ticks=${TICKS}`, ...playing);
    const port = await host.says(/127\.0\.0\.1:(\d+)\D/);
    const guest = start("join", `127.0.0.1:${port}`, ...playing);
    forwardTo(port);
    await prepare(tab);
    const [own] = await Promise.all([tab.report(), tab.visit("scrapstorm", "?bot&report#join=A%26B")]);
    expectOneRun([await host.report(), await guest.report(), own]);
  }));

test("on serve, one browser makes a room and plays it hidden, and another joins", (tab, another) =>
  withNatives(async start => {
    const server = start("serve", "127.0.0.1:0",
                         `--web=${path.join(process.env.TEST_EXPORTS, "scrapstorm-web")}`);
    const site = await server.says(/(http:\S+)\n/);
    const guest = await another();
    await Promise.all([prepare(tab), prepare(guest)]);
    await tab.page.goto(`${site}?mode=brawl&server&code=ROOM&players=2&ticks=${TICKS}&bot&report`);
    await server.says(/(has come)/);
    await tab.playing();
    await tab.run(() => probe.hide(true));
    const [first, second] = await Promise.all(
      [tab.report(), guest.report(), guest.page.goto(`${site}?bot&report#join=room`)]);
    expectOneRun([first, second]);
  }), {expected: /^scrapstorm: (hosting at|the link is) |has (joined|left)/});

test("a name is typed, a room opened, and its link copied and pasted", (tab, another) =>
  withNatives(async start => {
    const server = start("serve", "127.0.0.1:0",
                         `--web=${path.join(process.env.TEST_EXPORTS, "scrapstorm-web")}`);
    const site = await server.says(/(http:\S+)\n/);
    const enter = async player => {
      await prepare(player);
      await player.page.goto(site);
      await player.playing();
      await player.press("ArrowDown", "Enter", "ArrowUp");
    };
    await enter(tab);
    await tab.press("x", "Control+Backspace", "w", "s", "q", "Backspace");
    await tab.press("Enter", "ArrowDown", "Enter");
    assert.equal(await server.says(/"(.*)" has come/), "ws");
    await tab.frames(30);
    await tab.press("ArrowDown", "Enter");
    assert.match(await tab.run(() => navigator.clipboard.readText()), /#join=/);
    const guest = await another();
    await enter(guest);
    await guest.press("Control+Backspace", "B", "Enter", "ArrowDown", "ArrowDown", "Enter");
    await guest.press("Control+v", "Enter");
    await server.says(/room 1: ("B" has come)/);
  }), {permissions: ["clipboard-read", "clipboard-write"], expected: /has (joined|left)/});

test("a link can name no other server", async tab => {
  const sockets = [];
  tab.page.on("websocket", socket => sockets.push(socket.url()));
  await tab.visit("scrapstorm", "?server=127.0.0.1:1&host=1");
  await tab.shows("body", "A link cannot set");
  await tab.playing();
  assert.deepEqual(sockets, []);
});
