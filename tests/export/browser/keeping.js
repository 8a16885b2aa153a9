// What lasts, and replays that leave and come back.
"use strict";

const {assert, test} = require("./support.js");

const SCORES = ".local/share/scrapstorm/scores.json";

async function scores(tab, mode) {
  const table = (await tab.saved(SCORES))?.tables[mode] ?? {};
  return Object.values(table).flatMap(Object.values).flat();
}

function isKept(tab, score) {
  return tab.run(name => Module.FS.analyzePath(
    `/home/web_user/.local/share/scrapstorm/replays/best/${name}`).exists, score.replay);
}

test("a run is started by keys and heard, and its score and replay outlast a reload", async tab => {
  await tab.open("scrapstorm", "?seed=7&difficulty=hard");
  await tab.frames(10);
  await tab.expectPicture("title");
  await tab.press("Enter", "Enter", "Enter");
  await tab.playing();
  await tab.run(() => probe.peak = 0);
  await tab.until(() => probe.peak > 0.02);
  await tab.until(file => Module.FS.analyzePath(`/home/web_user/${file}`).exists, SCORES);
  const [score] = await scores(tab, "arena");
  await tab.frames(25);
  await tab.expectPicture("results");
  const replay = await tab.download("ArrowRight", "ArrowRight", "Enter");
  assert.match(replay.name, /^scrapstorm-.*arena\.replay$/);

  await tab.reload();
  assert.deepEqual(await scores(tab, "arena"), [score]);
  await tab.press("ArrowDown", "ArrowDown", "Enter");
  await tab.frames(10);
  await tab.expectPicture("scores");
  // Past the variant, the difficulty and the number of players.
  await tab.press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await tab.playing();
  assert.ok((await tab.download("x")).bytes.equals(replay.bytes));
});

test("a game with no menus of its own offers its replay at the end", async tab => {
  await tab.open("starter", "?seed=7");
  await tab.page.mouse.click(10, 10);
  await tab.until(() => document.pointerLockElement);
  await tab.until(() => !document.pointerLockElement);
  await tab.frames(10);
  const {name, bytes} = await tab.download("ArrowRight", "ArrowRight", "Enter");
  await tab.drop(name, bytes);
  await tab.frames(5);
  assert.equal((await tab.download("x")).name, name);
});

test("a dropped replay is watched, and a bad file is refused", async tab => {
  await tab.open("scrapstorm", "?mode=rush&bot");
  await tab.frames(30);
  await tab.run(() => Module._sw_os_end_loop());
  const bytes = Buffer.from(await tab.run(() => {
    const folder = "/home/web_user/.cache/scrapstorm/replays";
    return [...Module.FS.readFile(`${folder}/${Module.FS.readdir(folder).pop()}`)];
  }));

  await tab.open("scrapstorm");
  await tab.drop("notes.txt", Buffer.from("<b>not a replay</b>"));
  await tab.shows("#notice", "notes.txt: is not a replay");
  await tab.drop("torn.replay", bytes.map((byte, at) => at === 100 ? byte ^ 1 : byte));
  await tab.shows("#notice", /torn\.replay: .*damaged/);
  await tab.keepPage("refused");
  // More often than there is room for scenes.
  for (let i = 0; i < 18; i++) {
    await tab.drop("Ελένη %s.replay", bytes);
    await tab.playing();
  }
  await tab.expectPicture("replay");
  assert.ok((await tab.download("x")).bytes.equals(bytes));
  await tab.press("Escape");
  await tab.quitFromPause(); // The title's last entry is the same.
});

test("a hidden tab keeps its run without waiting for a frame", async tab => {
  await tab.startScoring(5);
  assert.ok(await tab.run(() => {
    Object.defineProperty(document, "hidden", {value: true});
    document.dispatchEvent(new Event("visibilitychange"));
    return Module.FS.analyzePath("/home/web_user/.local/share/scrapstorm/continue/rush.save").exists;
  }));
});

test("tabs closed in mid-run lose nothing, and other games see nothing", async (first, another) => {
  await first.startScoring(5);
  await first.freeze();
  const second = await another();
  await second.startScoring(15);
  // Neither hears of the other's score before it writes its own.
  await first.run(() => BroadcastChannel.prototype.postMessage = () => {});
  await second.run(() => BroadcastChannel.prototype.postMessage = () => {});
  await Promise.all([first.page.close(), second.page.close()]);

  const third = await another();
  await third.open("scrapstorm");
  const kept = await scores(third, "rush");
  assert.equal(kept.length, 2);
  assert.deepEqual(await Promise.all(kept.map(score => isKept(third, score))), [true, true]);

  // An open tab learns what another has saved.
  await third.freeze();
  const fourth = await another();
  await fourth.open("scrapstorm");
  await fourth.openSettings();
  await fourth.press("e", "ArrowDown", "ArrowLeft");
  const settings = await fourth.saved(".config/scrapstorm/settings.json");
  assert.equal(settings.audio.master, 0.95);
  await third.until(() => Module.FS.readFile("/home/web_user/.config/scrapstorm/settings.json",
                                             {encoding: "utf8"}).includes("0.95"));
  await third.page.close();
  await fourth.open("starter");
  assert.equal(await fourth.saved(SCORES), null);
});

test("changes of two tabs to one document are merged", async tab => {
  await tab.page.route("**/packs.json", route => route.abort());
  await tab.visit("starter");
  assert.deepEqual(await tab.run(() => swarfMerge(
    {same: 1, ours: 1, theirs: 1, gone: 1, list: [9, 5, 1], inner: {a: 1}},
    {same: 1, ours: 1, theirs: 2, gone: 1, list: [9, 5, 3, 1], inner: {a: 1, b: 2}, both: [1]},
    {same: 1, ours: 2, theirs: 1, list: [9, 7, 5], inner: {a: 1, c: 3}, both: [2]})),
    {same: 1, ours: 2, theirs: 2, gone: undefined, list: [9, 7, 5, 3], inner: {a: 1, b: 2, c: 3},
     both: [2, 1]});
}, {expected: /Failed to load/});
