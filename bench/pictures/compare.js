// Usage: compare.js BUILD MODEL...   Prints a table, and saves each pair with its difference.
"use strict";

const {execFileSync} = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const {chromium} = require("playwright-core");

const VIEW = {width: 640, height: 480, yaw: 30, pitch: 20};
const MOMENT = 0.4; // the share of a clip at which it is compared
const PAGE = `<script type="importmap">{"imports": {"three": "/three/build/three.module.js",
  "three/addons/": "/three/examples/jsm/"}}</script><script type="module" src="/peer.js"></script>`;

const [build, ...models] = process.argv.slice(2);
const folder = path.join(build, "pictures");
const ours = path.join(folder, "ours.png");

// Under another name, llvmpipe gets the texture filters that a graphics card gets.
function swarf(...words) {
  return execFileSync(path.join(build, "bin/swarf"), words.map(String),
                      {env: {...process.env, force_gl_renderer: "GPU"}, stdio: "pipe"});
}

// Answers the page from files, so that nothing goes to the network.
function serve(route, model) {
  const [, top, ...rest] = decodeURIComponent(new URL(route.request().url()).pathname).split("/");
  const start = {"three": path.join(process.env.NODE_PATH, "three"), "model": path.dirname(model),
                 "peer.js": path.join(__dirname, "peer.js"), "ours.png": ours}[top];
  const file = start && path.join(start, ...rest);
  if (top === "") {
    return route.fulfill({body: PAGE, contentType: "text/html"});
  }
  return file && fs.existsSync(file) ? route.fulfill({path: file}) : route.fulfill({status: 404});
}

async function compare(page, model, clip) {
  const time = clip && (clip.seconds * MOMENT).toFixed(3);
  swarf("view", model, "--screenshot", ours, "--quality", "high", "--yaw", VIEW.yaw,
        "--pitch", VIEW.pitch, "--no-grid", "--size", `${VIEW.width}x${VIEW.height}`,
        ...(clip ? ["--clip", clip.name.replace(/^animation_/, "clip"), "--time", time] : []));
  const found = await page.evaluate(asked => window.compare(asked),
                                    {...VIEW, clip: clip?.name, time: Number(time)});
  const name = path.basename(model) + (clip ? `, ${clip.name.split("|").pop()}` : "");
  fs.writeFileSync(path.join(folder, `${name.replace(/[^\w.-]+/g, "_")}.png`), found.png, "base64");
  const percent = share => `${(100 * share).toFixed(1)}%`;
  const cells = [name, percent(found.overlap), found.mean.toFixed(1), percent(found.far)];
  console.log(`| ${cells.join(" | ")} |`);
}

// Compares a model at rest, and in a walk or else its last clip.
async function compareModel(browser, model) {
  const page = await browser.newPage();
  await page.route("**", route => serve(route, model));
  await page.goto("http://localhost/");
  try {
    const clips = await page.evaluate(name => window.load(name), path.basename(model));
    await compare(page, model);
    if (clips.length > 0) {
      await compare(page, model, clips.find(clip => /walk/i.test(clip.name)) ?? clips.at(-1));
    }
  } catch (error) {
    console.error(`${model}: ${error.stderr ?? error.message}`);
    process.exitCode = 1;
  }
  await page.close();
}

async function main() {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]});
  console.log("| Model | Outlines overlap | Mean difference | Pixels off by 24 |\n|---|---|---|---|");
  for (const model of models) {
    await compareModel(browser, path.resolve(model));
  }
  await browser.close();
}

main();
