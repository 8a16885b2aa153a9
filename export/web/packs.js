// Fetches the program and its content as the packs that packs.py wrote, and keeps them in the
// browser's cache. The page gives it three functions, and then starts the game with it:
//
//   const packs = swarfPacks({
//     progress(received, total) {},  // in bytes; the game is waiting
//     finished() {},                 // it is waiting no more
//     failed(message, retry) {},     // a plain sentence, and a function that tries again
//   });
//   await packs.start(Module);       // runs game.js, with the global Module that the page has made
//
// The callbacks come again whenever the game asks for a mode's pack. The link must export FS.
"use strict";

function swarfPacks(page) {
  const home = new URL(".", document.baseURI).href;
  // Plain HTTP has no Cache API, and a sandboxed frame is refused it. The HTTP cache serves there.
  const store = (async () => caches.open(`swarf ${home}`))().catch(() => null);
  const states = new Map(); // by name: "coming" or "here"
  let index;

  // The browser's own errors are not for players.
  function fault(message) {
    return Object.assign(new Error(message), {plain: true});
  }

  async function request(name, cache) {
    const response = await fetch(home + name, {cache});
    if (!response.ok) {
      throw fault(response.status === 404
        ? SW_WORDS("The server has no {1}. If the game has been updated, reload the page.", name)
        : SW_WORDS("The server answered {1} for {2}.", response.status, name));
    }
    return response;
  }

  async function download(part, afresh, count) {
    const kept = afresh ? null : await (await store)?.match(home + part.file).catch(() => null);
    const response = kept ?? await request(part.file, afresh ? "reload" : "force-cache");
    const reader = response.body.getReader();
    const chunks = [];
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      chunks.push(next.value);
      count(next.value.length);
    }
    return {file: part.file, blob: new Blob(chunks), kept: Boolean(kept)};
  }

  // A pack is one gzip stream: a line of JSON that lists [path, size], and then those files.
  async function unpack(parts) {
    const stream = new Blob(parts.map(part => part.blob)).stream();
    const bytes = new Uint8Array(
      await new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
    let at = bytes.indexOf("\n".charCodeAt(0)) + 1;
    return JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))
      .map(([path, size]) => [path, bytes.subarray(at, at += size)]);
  }

  // Only what has passed gzip's checksum is kept. A full cache costs a download, and no more.
  async function fetchPack(name, afresh, count) {
    const parts = await Promise.all(index[name].map(part => download(part, afresh, count)));
    const files = await unpack(parts).catch(() => {
      throw fault(SW_WORDS("The file {1} is damaged.", parts[0].file));
    });
    for (const part of parts.filter(part => !part.kept)) {
      (await store)?.put(home + part.file, new Response(part.blob)).catch(() => {});
    }
    return files;
  }

  // Never fails: it waits for the player to try again, and then trusts no cache.
  async function persist(attempt) {
    for (let afresh = false; ; afresh = true) {
      try {
        return await attempt(afresh);
      } catch (error) {
        const cause = error.plain ? error.message : SW_WORDS("Check your connection.");
        const message = SW_WORDS("The game could not be downloaded. {1}", cause);
        await new Promise(retry => page.failed(message, retry));
      }
    }
  }

  // Returns the files of these packs.
  function fetchPacks(names) {
    const total = names.flatMap(name => index[name]).reduce((sum, part) => sum + part.size, 0);
    return persist(async afresh => {
      let received = 0;
      const count = size => page.progress(Math.min(received += size, total), total);
      count(0);
      // All have ended before a failure is told, so that no progress comes after it.
      const coming = names.map(name => fetchPack(name, afresh, count));
      await Promise.allSettled(coming);
      return Promise.all(coming);
    });
  }

  async function dropOutdated() {
    const current = Object.values(index).flat().map(part => home + part.file);
    const cache = await store;
    for (const entry of await cache?.keys() ?? []) {
      if (!current.includes(entry.url)) {
        await cache.delete(entry);
      }
    }
  }

  function install(module, files) {
    for (const [path, bytes] of files) {
      module.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      module.FS.writeFile(path, bytes, {canOwn: true});
    }
  }

  // A translation or a font comes unseen. If it fails to, the game goes on without it.
  function hasFile(module, name) {
    if (!states.has(name)) {
      states.set(name, "coming");
      fetchPack(name, false, () => {}).then(files => install(module, files))
        .catch(error => console.warn(`${name}: ${error.message}`))
        .then(() => states.set(name, "here"));
    }
    return states.get(name) === "here";
  }

  // For the engine, which asks in every frame while it waits.
  function hasPack(module, mode) {
    if (index[`file-${mode.toLowerCase()}`]) {
      return hasFile(module, `file-${mode.toLowerCase()}`);
    }
    const name = `mode-${mode.toLowerCase()}`;
    if (index[name] && !states.has(name)) {
      states.set(name, "coming");
      fetchPacks([name]).then(([files]) => {
        install(module, files);
        states.set(name, "here");
        page.finished();
      });
    }
    return states.get(name) !== "coming";
  }

  // What the command line opens cannot wait. Only the engine can tell a replay's mode.
  function packsToLaunch(words) {
    return Object.keys(index).filter(name => name.startsWith("mode-") &&
      words.some(word => word === "replay" || name === `mode-${word.toLowerCase()}`));
  }

  function run(code) {
    const script = document.createElement("script");
    script.src = URL.createObjectURL(new Blob([code], {type: "text/javascript"}));
    return new Promise((resolve, reject) => {
      script.onload = resolve;
      script.onerror = () => reject(new Error("This site does not let the game's script run."));
      document.head.append(script);
    });
  }

  async function start(module) {
    // The one file that is never cached: it names the others, so a new export is picked up.
    index = await persist(async () => (await request("packs.json", "no-store")).json());
    const names = ["base", ...packsToLaunch(module.arguments ?? [])];
    const [program, ...content] = await fetchPacks(["program", ...names]);
    names.forEach(name => states.set(name, "here"));
    dropOutdated().catch(() => {});
    const code = new Map(program);
    module.wasmBinary = code.get("game.wasm");
    module.hasPack = mode => hasPack(module, mode);
    module.preRun = [module.preRun ?? [], () => install(module, content.flat())].flat();
    page.finished();
    await run(code.get("game.js"));
  }

  return {start};
}
