// A plain static server for the exports, a browser, and a player's hands.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const http = require("node:http");
const net = require("node:net");
const path = require("node:path");
const runner = require("node:test");
const {chromium} = require("playwright-core");

const PATIENCE = 180000; // milliseconds; nothing waits for a fixed time
const SIZE = {width: 480, height: 270};
const TYPES = {".html": "text/html", ".png": "image/png"};
let browser, origin;

// Each game lies under a sub-path. /frame is a long page with the query for its frame's address.
const server = http.createServer((request, response) => {
  const {pathname, search} = new URL(request.url, origin);
  const [, game, name] = pathname.match(/^\/my%20games\/(\w+)\/((?:\w[\w.-]*\/?)*)$/) ?? [];
  const file = game && path.join(process.env.TEST_EXPORTS, `${game}-web`, name || "index.html");
  if (pathname === "/frame") {
    response.setHeader("Content-Type", "text/html");
    response.end(`<link rel="icon" href="data:,"><body style="margin: 0; height: 4000px">
      <iframe src="${encodeURI(decodeURIComponent(search.slice(1)))}" width="320" height="180"
       style="border: 0"></iframe>`);
  } else if (file && fs.existsSync(file)) {
    response.setHeader("Content-Type", TYPES[path.extname(file)] ?? "application/octet-stream");
    fs.createReadStream(file).pipe(response);
  } else {
    response.writeHead(404).end();
  }
});

// Has the pages' WebSockets lead to a port of this machine, as a proxy's would.
function forwardTo(port) {
  server.removeAllListeners("upgrade").on("upgrade", (request, near) => {
    const far = net.connect(port, "127.0.0.1");
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    far.write(`GET ${request.url} HTTP/1.1\r\n${headers.join("")}\r\n`);
    near.on("error", () => far.destroy()).pipe(far).on("error", () => near.destroy()).pipe(near);
  });
}

runner.before(async () => {
  await new Promise(resolve => server.listen(0, "127.0.0.1", resolve));
  origin = `http://127.0.0.1:${server.address().port}`;
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader",
           "--autoplay-policy=document-user-activation-required"]});
});

runner.after(async () => {
  await browser?.close();
  server.close();
});

// A game in a tab, or in a frame of it.
class Tab {
  constructor(page) {
    this.page = page;
    this.frame = page.mainFrame();
    this.complaints = [];
    page.on("pageerror", error => this.complaints.push(error.stack));
    page.on("console", message => {
      if (["error", "warning"].includes(message.type()) &&
          !/GPU stall due to ReadPixels|AudioContext was not allowed/.test(message.text())) {
        this.complaints.push(message.text());
      }
    });
  }

  visit(game, query = "") {
    return this.page.goto(`${origin}/my games/${game}/${query}`);
  }

  async open(game, query) {
    await this.visit(game, query);
    await this.playing();
  }

  async openFramed(game, query = "") {
    const address = encodeURIComponent(`${origin}/my games/${game}/${query}`);
    // By another name, so that the frame is another site's.
    await this.page.goto(`${origin.replace("127.0.0.1", "localhost")}/frame?${address}`);
    [this.frame] = this.page.mainFrame().childFrames();
    await this.playing();
  }

  async reload() {
    await this.page.reload();
    await this.playing();
  }

  async playing() {
    await this.until(() => document.getElementById("cover").hidden ||
                           !document.getElementById("message").hidden);
    assert.ok(await this.run(() => document.getElementById("cover").hidden),
              await this.frame.textContent("#message"));
    await this.frames(3);
  }

  run(code, argument) {
    return this.frame.evaluate(code, argument);
  }

  until(code, argument) {
    return this.frame.waitForFunction(code, argument, {polling: 50});
  }

  frames(count) {
    return this.run(count => probe.frames(count), count);
  }

  // Stops the game's clock, and with it its frames, as a hidden tab does.
  freeze() {
    return this.run(() => probe.step = 0);
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(4);
    }
  }

  // In Rush, points come by themselves once the introduction is skipped.
  async startScoring(frames) {
    await this.open("scrapstorm", "?mode=rush");
    await this.press("Enter");
    await this.frames(30 + frames);
  }

  // Waits for an element to show a text.
  shows(selector, text) {
    return this.frame.locator(selector, {hasText: text}).waitFor();
  }

  // From the title, whose last entries are Settings, Credits and Quit.
  openSettings() {
    return this.press("ArrowUp", "ArrowUp", "ArrowUp", "Enter");
  }

  // Proves that the pause menu is open, by its last entry.
  async quitFromPause() {
    await this.frames(4);
    await this.press("ArrowUp", "Enter");
    await this.shows("#message", "Thanks for playing");
  }

  // Resolves to what ?report prints at the end.
  async report() {
    const line = await this.page.waitForEvent("console", line => line.text().startsWith("{"));
    return JSON.parse(line.text());
  }

  async download(...keys) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(...keys)]);
    return {name: download.suggestedFilename(), bytes: fs.readFileSync(await download.path())};
  }

  drop(name, bytes) {
    return this.run(([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      Module.canvas.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }, [name, [...bytes]]);
  }

  // Returns a file of the player's as the game would read it, or null.
  saved(name) {
    return this.run(file => Module.FS.analyzePath(file).exists
      ? JSON.parse(Module.FS.readFile(file, {encoding: "utf8"})) : null, `/home/web_user/${name}`);
  }

  async expectPicture(name, least = 2000) {
    const {colors, png, error} = await this.run(() => probe.picture());
    keep(name, Buffer.from(png, "base64"));
    assert.equal(error, 0, `${name}: WebGL has an error`);
    assert.ok(colors > least, `${name} has only ${colors} colours`);
  }

  async keepPage(name) {
    if (process.env.BROWSER_PICTURES) {
      keep(name, await this.page.screenshot());
    }
  }
}

function keep(name, png) {
  if (process.env.BROWSER_PICTURES) {
    fs.writeFileSync(path.join(process.env.BROWSER_PICTURES, `${name}.png`), png);
  }
}

// Runs `body` with a tab in a new profile, and a function that opens another. Whatever a tab prints
// as an error fails the test, unless it matches `options.expected`.
function test(name, body, {expected, ...options} = {}) {
  runner.test(name, async () => {
    const profile = await browser.newContext({viewport: SIZE, ...options});
    profile.setDefaultTimeout(Number(process.env.BROWSER_PATIENCE ?? PATIENCE));
    await profile.addInitScript({path: path.join(__dirname, "probes.js")});
    const tabs = [];
    const another = async () => tabs[tabs.push(new Tab(await profile.newPage())) - 1];
    const complaints = () =>
      tabs.flatMap(tab => tab.complaints).filter(line => !expected?.test(line));
    try {
      await body(await another(), another);
      assert.deepEqual(complaints(), []);
    } catch (error) {
      console.error(complaints().join("\n"));
      throw error;
    } finally {
      await profile.close();
    }
  });
}

module.exports = {PATIENCE, assert, forwardTo, test};
