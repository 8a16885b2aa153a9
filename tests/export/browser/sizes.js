// What is sent, by a server that compresses nothing and says nothing of caching.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const {assert, test} = require("./support.js");

const MB = 1e6;

function exported(game, name = "") {
  return path.join(process.env.TEST_EXPORTS, `${game}-web`, name);
}

function packsOf(game) {
  return JSON.parse(fs.readFileSync(exported(game, "packs.json")));
}

// Returns a list that gets the name of each file that the tab asks for.
function watchRequests(tab, game) {
  const names = [];
  tab.page.on("request", request => {
    if (request.url().startsWith("http")) {
      names.push(new URL(request.url()).pathname.split(`/${game}/`)[1] || "index.html");
    }
  });
  return names;
}

// A browser fetches the tab's icon too, without telling.
function expectAtMost(limit, what, game, names) {
  const sent = [...names, "icon.png"].reduce((sum, name) => sum + fs.statSync(exported(game, name)).size, 0);
  console.log(`${what}: ${(sent / MB).toFixed(2)} MB of ${limit}`);
  assert.ok(sent <= limit * MB, `${what}: ${sent} bytes in ${names}`);
}

function isPlaying(tab, mode) {
  return tab.until(mode => {
    const folder = "/home/web_user/.local/share/scrapstorm/replays";
    return Module.FS.analyzePath(folder).exists && Module.FS.readdir(folder).some(name => name.includes(mode));
  }, mode);
}

test("sizes: 6 MB to the title, 10 until Arena plays, and no pack is sent twice", async tab => {
  const names = watchRequests(tab, "scrapstorm");
  await tab.open("scrapstorm", "?fps=10");
  await tab.frames(10);
  expectAtMost(6, "to the title", "scrapstorm", names);
  await tab.press("Enter", "Enter", "Enter");
  await isPlaying(tab, "arena");
  await tab.frames(5);
  assert.ok(names.includes(packsOf("scrapstorm")["mode-arena"][0].file));
  expectAtMost(10, "until Arena plays", "scrapstorm", names);

  names.length = 0;
  await tab.open("scrapstorm", "?mode=arena&fps=10");
  assert.deepEqual(names.filter(name => name.endsWith(".pack")), []);
});

test("sizes: the whole starter takes 5 MB, and no file 25", async tab => {
  const names = watchRequests(tab, "starter");
  await tab.open("starter");
  expectAtMost(5, "the starter", "starter", names);
  const packs = Object.values(packsOf("starter")).flat().map(part => part.file);
  expectAtMost(5, "the starter in every language", "starter", new Set([...names, ...packs]));
  for (const game of ["scrapstorm", "starter"]) {
    for (const name of fs.readdirSync(exported(game), {recursive: true})) {
      assert.ok(fs.statSync(exported(game, name)).size <= 25 * MB, name);
    }
  }
});

test("sizes: a mode waits for its pack, through a failure and a damaged file", async tab => {
  const [part] = packsOf("scrapstorm")["mode-rush"];
  const whole = fs.readFileSync(exported("scrapstorm", part.file));
  const answers = [{status: 503}, {body: whole.subarray(0, 1000)}];
  let release;
  const released = new Promise(resolve => release = resolve);
  await tab.page.route(`**/${part.file}`, async route =>
    route.fulfill(answers.shift() ?? await released));

  await tab.open("scrapstorm", "?fps=10");
  await tab.frames(10);
  await tab.press("Enter", "e", "Enter");
  await tab.page.keyboard.press("Enter");
  for (const cause of ["answered 503", "is damaged"]) {
    await tab.shows("#message", cause);
    await tab.keepPage("download-failed");
    await tab.frame.click("button");
  }
  await tab.frame.locator("#bar").waitFor();
  await tab.keepPage("download");
  release({body: whole});
  await isPlaying(tab, "rush");
  await tab.frames(10);
  await tab.expectPicture("rush-after-download");
}, {expected: /503/});

test("sizes: a new export is picked up, and a damaged cache mends", async tab => {
  const kept = () => tab.run(async () => {
    const cache = await caches.open((await caches.keys())[0]);
    return (await cache.keys()).map(request => request.url.split("/starter/")[1]).sort();
  });
  await tab.open("starter");
  const packs = packsOf("starter");
  const [part] = packs.base;
  const body = fs.readFileSync(exported("starter", part.file));
  part.file = "packs/new.pack";
  await tab.page.route("**/packs.json", route => route.fulfill({json: packs}));
  await tab.page.route("**/new.pack", route => route.fulfill({body}));
  await tab.reload();
  assert.deepEqual(await kept(), [packs.program[0].file, part.file].sort());

  await tab.run(async file => (await caches.open((await caches.keys())[0])).put(file, new Response("torn")),
                part.file);
  await tab.page.reload();
  await tab.shows("#message", "is damaged");
  await tab.frame.click("button");
  await tab.playing();
});
