// Each thing that can go wrong gets a plain message, and a way on.
"use strict";

const {pathToFileURL} = require("node:url");
const {assert, test} = require("./support.js");

test("without WebGL2 nothing is downloaded", async tab => {
  const asked = [];
  tab.page.on("request", request => asked.push(request.url()));
  await tab.page.addInitScript(() => HTMLCanvasElement.prototype.getContext = () => null);
  await tab.visit("scrapstorm");
  await tab.shows("#message", "needs WebGL2");
  await tab.keepPage("no-webgl");
  assert.deepEqual(asked.filter(address => address.includes("pack")), []);
});

test("a phone is told what it needs, and may go on", async tab => {
  await tab.visit("starter");
  await tab.shows("#message", "needs a keyboard or a pad");
  await tab.shows("h1", "Ελένη's Starter");
  await tab.keepPage("phone");
  await tab.frame.tap("button");
  await tab.playing();
}, {isMobile: true, hasTouch: true, viewport: {width: 300, height: 520}});

test("a failed download is tried again", async tab => {
  await tab.page.route("**/*.pack", route => route.abort());
  await tab.visit("starter");
  await tab.shows("#message", "could not be downloaded");
  await tab.page.unrouteAll();
  await tab.frame.click("button");
  await tab.playing();
  assert.equal(await tab.frame.getAttribute("#bar", "aria-valuenow"), "100");
}, {expected: /Failed to load/});

test("a lost context keeps the score, and the game starts again", async tab => {
  await tab.startScoring(10);
  await tab.run(() => Module.canvas.getContext("webgl2")
    .getExtension("WEBGL_lose_context").loseContext());
  await tab.shows("#message", "The graphics were lost");
  await Promise.all([tab.page.waitForEvent("load"), tab.frame.click("button")]);
  await tab.playing();
  assert.ok((await tab.saved(".local/share/scrapstorm/scores.json")).tables.rush);
}, {expected: /CONTEXT_LOST/});

test("a fault of the program is shown", async tab => {
  await tab.open("starter");
  await tab.run(() => void (WebGL2RenderingContext.prototype.clear = () => {
    throw new WebAssembly.RuntimeError("unreachable");
  }));
  await tab.shows("#message", /The game has stopped.*unreachable.*Reload/);
}, {expected: /unreachable/});

test("a page that is opened as a file says how to serve it", async tab => {
  await tab.page.goto(pathToFileURL(`${process.env.TEST_EXPORTS}/scrapstorm-web/index.html`).href);
  await tab.shows("#message", "needs a server");
});

test("storage that is refused does not stop the game", async tab => {
  await tab.page.addInitScript(() => {
    for (const name of ["indexedDB", "caches"]) {
      Object.defineProperty(window, name, {get() {
        throw new DOMException("denied", "SecurityError");
      }});
    }
  });
  await tab.visit("starter");
  await tab.shows("#notice", "does not let this game save");
  await tab.playing();
});

test("storage that is full is told, and used once it has room", async tab => {
  await tab.page.addInitScript(() => {
    const {add} = IDBObjectStore.prototype;
    probe.full = !sessionStorage.roomy;
    IDBObjectStore.prototype.add = function (...given) {
      if (probe.full) {
        throw new DOMException("full", "QuotaExceededError");
      }
      return add.apply(this, given);
    };
  });
  await tab.open("scrapstorm");
  await tab.shows("#notice", "storage is full");
  await tab.openSettings();
  await tab.press("e", "ArrowDown", "ArrowLeft");
  await tab.frames(40);
  await tab.run(() => {
    probe.full = false;
    sessionStorage.roomy = true;
  });
  await tab.reload();
  assert.equal((await tab.saved(".config/scrapstorm/settings.json")).audio.master, 0.95);
});

test("a link sets nothing but the run, and a wrong one is explained", async tab => {
  await tab.open("starter", "?record=/home/web_user/x&content=/&headless&mode=--help&bot=0&seed=7");
  for (const name of ["record", "content", "headless", "help"]) {
    await tab.shows("#notice", `cannot set "${name}"`);
  }
  assert.equal(await tab.saved("x"), null);

  await tab.visit("scrapstorm", "?mode=<b>areena</b>");
  await tab.shows("#message", "unknown mode '<b>areena</b>'; did you mean arena?");
  await tab.keepPage("wrong-link");
  await tab.visit("starter", "?seed=seven");
  await tab.shows("#message", /This link does not work.*seed/);
  await Promise.all([tab.page.waitForEvent("load"), tab.frame.click("button")]);
  await tab.playing();
}, {expected: /unknown mode|--seed/});
