// Keeps the player's folders, which the engine has in memory, in IndexedDB.
//
// A tab cannot lock a file while it changes it, and one that is closing has time to write but not
// to read. So a change to a JSON file goes into a journal, with what the file held before, and
// whichever tab comes next works it into the file. Other files have one writer, and are just put.
"use strict";

// Returns `theirs` with the changes that led from `base` to `ours`. All are parsed JSON.
function swarfMerge(base, theirs, ours) {
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  const isObject = value => value?.constructor === Object;
  if (same(base, ours)) {
    return theirs;
  }
  if (isObject(theirs) && isObject(ours)) {
    const keys = Object.keys({...theirs, ...ours});
    return Object.fromEntries(
      keys.map(key => [key, swarfMerge(base?.[key], theirs[key], ours[key])]));
  }
  if (!Array.isArray(theirs) || !Array.isArray(ours) || same(base, theirs)) {
    return ours;
  }
  const has = (list, item) => Array.isArray(list) && list.some(other => same(item, other));
  const merged = theirs.filter(item => has(ours, item) || !has(base, item));
  ours.forEach((item, index) => {
    if (!has(base, item) && !has(merged, item)) {
      merged.splice(index, 0, item);
    }
  });
  return merged;
}

async function swarfStorage(game, tell) {
  const FOLDERS = ["/home/web_user/.config", "/home/web_user/.local/share"];
  const LOOK_MILLISECONDS = 500;
  const LARGE_FILE = 1 << 20;
  const name = `swarf ${game}`;
  const known = new Map(); // by path: the stamp of what was last stored or loaded, and JSON's text
  const unsaved = new Set(); // paths that the browser has not taken
  let database, tabs, FS;

  const finish = request => new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = event => reject(event.target.error);
  });

  function complain(error) {
    tell(error?.name === "QuotaExceededError"
      ? SW_WORDS("The browser's storage is full, so new scores and settings may last only until " +
                 "this page closes. Free some space to keep them.")
      : SW_WORDS("The browser does not let this game save. You can play, but scores and settings " +
                 "last only until this page closes. Allow this site to store data to keep them."));
  }

  function stamp(path) {
    const {ino, size, mtime} = FS.stat(path);
    return `${ino} ${size} ${mtime.getTime()}`;
  }

  function list(folder) {
    return !FS.analyzePath(folder).exists ? [] : FS.readdir(folder)
      .filter(entry => entry !== "." && entry !== "..")
      .map(entry => `${folder}/${entry}`)
      .flatMap(path => FS.isDir(FS.stat(path).mode) ? list(path) : path);
  }

  function note(path) {
    const text = path.endsWith(".json") ? FS.readFile(path, {encoding: "utf8"}) : undefined;
    known.set(path, {stamp: stamp(path), text});
  }

  // `data` is text, bytes, or undefined for a file that is gone.
  function load(path, data) {
    if (data !== undefined) {
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, data, {canOwn: true});
      note(path);
    } else if (known.delete(path)) {
      FS.unlink(path);
    }
  }

  function apply({before, after}, stored) {
    try {
      return stored === before || stored === undefined ? after : JSON.stringify(
        swarfMerge(JSON.parse(before ?? "{}"), JSON.parse(stored), JSON.parse(after)), null, 2);
    } catch {
      return after;
    }
  }

  // Empties the journal into the files, and returns those at `paths`, or else all, as [path, data].
  async function read(paths) {
    const transaction = database.transaction(["files", "journal"], "readwrite");
    const [files, journal] = ["files", "journal"].map(store => transaction.objectStore(store));
    for (const change of await finish(journal.getAll())) {
      files.put(apply(change, await finish(files.get(change.path))), change.path);
    }
    journal.clear();
    paths ??= await finish(files.getAllKeys());
    return Promise.all(paths.map(async path => [path, await finish(files.get(path))]));
  }

  // A file that has changed here meanwhile is read again when that change has been stored.
  async function refresh(paths) {
    const asked = new Map(known);
    const files = await read(paths);
    save();
    files.filter(([path]) => asked.get(path) === known.get(path) && !unsaved.has(path))
      .forEach(([path, data]) => load(path, data));
  }

  // A transaction for each file, so that a replay with no room does not take a score with it.
  async function store(path, exists) {
    const earlier = known.get(path);
    if (exists) {
      note(path);
    } else {
      known.delete(path);
    }
    const after = known.get(path)?.text;
    try {
      const transaction = database.transaction(["files", "journal"], "readwrite");
      if (after !== undefined) {
        transaction.objectStore("journal").add({path, before: earlier?.text, after});
      } else if (exists) {
        transaction.objectStore("files").put(FS.readFile(path), path);
      } else {
        transaction.objectStore("files").delete(path);
      }
      transaction.commit();
      tabs.postMessage(path);
      await finish(transaction);
      unsaved.delete(path);
      if (after !== undefined) {
        await refresh([path]);
      }
    } catch (error) {
      // The next try carries this change too.
      if (known.has(path)) {
        known.get(path).text = earlier?.text;
      }
      if (unsaved.size === 0) {
        complain(error);
      }
      unsaved.add(path);
    }
  }

  // A long replay is not copied over and over while it grows.
  function isDue(path, thorough) {
    const changed = known.get(path)?.stamp !== stamp(path);
    return thorough ? changed || unsaved.has(path) : changed &&
      (FS.stat(path).size < LARGE_FILE || !FS.streams.some(stream => stream?.path === path));
  }

  // Begins to store what has changed: first what makes room, then what is small.
  function save(thorough = false) {
    if (database && FS) {
      const paths = new Set(FOLDERS.flatMap(list));
      [...known.keys()].filter(path => !paths.has(path)).forEach(path => store(path, false));
      [...paths].filter(path => isDue(path, thorough))
        .sort((a, b) => FS.stat(a).size - FS.stat(b).size).forEach(path => store(path, true));
    }
  }

  let stored = [];
  const waiting = new Set(); // what other tabs change while this one loads
  try {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("files");
      opening.result.createObjectStore("journal", {autoIncrement: true});
    };
    database = await finish(opening);
    database.onversionchange = () => database.close();
    tabs = new BroadcastChannel(name);
    tabs.onmessage = ({data}) => FS ? refresh([data]).catch(complain) : waiting.add(data);
    stored = await read();
  } catch (error) {
    database = null;
    complain(error);
  }

  function mount(fileSystem) {
    FS = fileSystem;
    stored.splice(0).forEach(([path, data]) => load(path, data));
    if (waiting.size > 0) {
      refresh([...waiting]).catch(complain);
    }
    setInterval(save, LOOK_MILLISECONDS);
    document.addEventListener("visibilitychange", () => save(true));
  }

  return {mount, flush: () => save(true)};
}
