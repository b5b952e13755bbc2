// Plays exported pages as their users do: from disk, with real key, touch and file events.
// tests/port/web runs it. With SCREENSHOTS set to a folder, it leaves pictures there.
"use strict";
const assert = require("node:assert/strict");
const {execFileSync} = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const {test} = require("node:test");
const {pathToFileURL} = require("node:url");
const zlib = require("node:zlib");
const {chromium} = require("playwright-core");

const root = path.resolve(__dirname, "../..");
const bundled = path.join(root, "build-web/index.html");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "hearsay-test-"));
process.on("exit", () => fs.rmSync(scratch, {recursive: true}));

const DESKTOP = {viewport: {width: 960, height: 540}};
const phone = (width, height) =>
  ({viewport: {width, height}, deviceScaleFactor: 2, hasTouch: true, isMobile: true});

function hearsay(...args) {
  return execFileSync(path.join(root, "build/hearsay"), args, {cwd: scratch, encoding: "utf8"});
}

// One character, who is called from the pause menu.
function exportStory(name, ...flags) {
  fs.writeFileSync(path.join(scratch, `${name}.json`), JSON.stringify({
    entry: {words: "</script><b>你好</b> & Ж", nextItems: ["stay", "go"]},
    stay: {accept: "HERO", words: "Stay.", nextItems: ["deep"]},
    deep: {words: "Good.", nextItems: ["go"]},
    go: {accept: "HERO", words: "Go."},
  }));
  hearsay("export", `${name}.json`, "-o", `${name}.html`, ...flags);
  return path.join(scratch, `${name}.html`);
}

class Player {
  events = [];
  faults = [];

  constructor(page) {
    this.page = page;
    page.on("pageerror", error => this.faults.push(error.stack));
    page.on("request", request => {
      if (!request.isNavigationRequest() && !/^(data|blob):/.test(request.url())) {
        this.faults.push(request.url());
      }
    });
    page.on("console", message => {
      if (message.type() === "log") this.events.push(JSON.parse(message.text()));
      if (message.type() === "error") this.faults.push(message.text());
    });
  }

  async open(file, query = "") {
    this.events = [];
    await this.page.goto(`${pathToFileURL(file)}?trace${query}`);
    await this.page.waitForSelector("#cover", {state: "hidden"});
    await this.wait();
  }

  // Counted in frames, so that a slow machine waits longer.
  wait(frames = 20) {
    return this.page.evaluate(async left => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, frames);
  }

  last(kind) {
    return this.events.findLast(event => event.event === kind);
  }

  async until(kind, act = () => this.wait()) {
    for (let tries = 0; !this.last(kind); tries++) {
      assert.ok(tries < 60, `no ${kind} in ${JSON.stringify(this.events)}`);
      await act(tries);
    }
    return this.last(kind);
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.wait();
    }
  }

  async tap(x, y) {
    await this.page.touchscreen.tap(x, y);
    await this.wait();
  }

  // Taps the row that is `rows` below the selected one, which it finds by its colours.
  async tapRow(rows) {
    const bar = await this.page.evaluate(() => {
      const canvas = document.querySelector("canvas");
      const pixels = new Uint32Array(
          canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
      const [MARK, BAR] = [0xFF3CAEE2, 0xFF654643];
      const start = pixels.findIndex((pixel, at) => pixel === MARK && pixels[at + 1] === BAR);
      let height = 0;
      while (pixels[start + height * canvas.width] === MARK) height++;
      return [start % canvas.width, start / canvas.width, height].map(n => n / devicePixelRatio);
    });
    const [x, top, height] = bar;
    assert.ok(height > 0, "no row is selected");
    await this.tap(x + 40, top + height / 2 + rows * height * ROW_PITCH);
  }

  async load(name, text) {
    const [chooser] =
        await Promise.all([this.page.waitForEvent("filechooser"), this.page.click("#load-file")]);
    this.events = [];
    await chooser.setFiles({name, mimeType: "text/plain", buffer: Buffer.from(text)});
  }

  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    await download.saveAs(path.join(scratch, download.suggestedFilename()));
    return path.join(scratch, download.suggestedFilename());
  }

  stored(ending) {
    return this.page.evaluate(
        end => Object.entries(localStorage).find(([key]) => key.endsWith(end))?.[1], ending);
  }

  async photograph(name) {
    if (process.env.SCREENSHOTS) {
      await this.page.screenshot({path: path.join(process.env.SCREENSHOTS, `${name}.png`)});
    }
  }
}

const ROW_PITCH = 20 / 18; // A row, to the mark beside it.

function playing(name, device, play) {
  test(name, {timeout: 300000}, async () => {
    const browser = await chromium.launch({
      executablePath: process.env.CHROMIUM,
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    });
    try {
      const player = new Player(await (await browser.newContext(device)).newPage());
      await play(player, player.page);
      assert.deepEqual(player.faults, []);
    } finally {
      await browser.close();
    }
  });
}

test("the bundled game is under 8 MB gzipped", () => {
  assert.ok(zlib.gzipSync(fs.readFileSync(bundled)).length < 8e6);
});

playing("keys play through a talk, a save and a reload, with WebGL", DESKTOP, async (player, page) => {
  await player.open(bundled, "&webgl");
  assert.equal(await page.title(), "The Silent Bell");
  await player.press("Enter");
  assert.equal(await page.evaluate(() => Module.SDL2.audioContext.state), "running");
  await page.keyboard.down("ArrowDown");
  await player.until("line", () => player.press("e"));
  await page.keyboard.up("ArrowDown");
  const menu = await player.until("menu", () => player.press("Enter"));
  await player.photograph("keys");
  await player.press("Escape", "ArrowDown", "ArrowDown", "ArrowDown", "Enter", "Enter");
  assert.ok(await player.stored("/slot1.json"));

  await player.open(bundled, "&webgl");
  await player.press("Enter");
  assert.deepEqual(await player.until("menu", () => player.press("Enter")), menu);
});

for (const [name, width, height, locale] of [["upright", 375, 667, "ru"], ["sideways", 667, 375, "zh-CN"]]) {
  playing(`touch alone does the same, ${name}`, {...phone(width, height), locale}, async (player, page) => {
    await player.open(bundled);
    assert.deepEqual(await page.$eval("canvas", c => [c.width, c.height]), [2 * width, 2 * height]);
    await player.photograph(`${name}-title`);
    await player.tapRow(0);
    await player.photograph(`${name}-map`);
    const line = await player.until("line", tries => // Up and down the road, until someone speaks.
      player.tap(width * [0.5, 0.41, 0.59][tries % 3], height * (0.4 + tries % 5 / 10)));
    assert.match(line.words, locale === "ru" ? /\p{Script=Cyrillic}/u : /\p{Script=Han}/u);
    const readOn = () => player.tap(width / 2, height / 4);
    const menu = await player.until("menu", readOn);
    await readOn();
    await player.photograph(`${name}-talk`);
    await player.tap(width - 16, 16);
    await player.tapRow(3);
    await player.tapRow(0);
    await player.photograph(`${name}-saves`);
    assert.ok(await player.stored("/slot1.json"));

    await player.open(bundled);
    await player.tapRow(0);
    assert.deepEqual(await player.until("menu", readOn), menu);
    await readOn();
    await page.setViewportSize({width: height, height: width});
    await player.wait();
    player.events = [];
    await player.tapRow(0);
    await player.until("line");
  });
}

playing("a reviewer loads and downloads files, and stories are kept apart", DESKTOP, async (player, page) => {
  await player.open(exportStory("ann"));
  await player.press("Enter", "F1");
  await player.load("route.txt", "talk ann\r\nchoose stay\r\n");
  assert.equal((await player.until("line")).words.startsWith("</script><b>你好</b> & Ж"), true);
  while (player.last("line").node !== "deep") await player.wait();
  await player.photograph("review");
  for (const act of [() => page.click("#download-route"), () => player.press("F8")]) {
    assert.match(hearsay("play", "ann.json", "--route", await player.download(act)), /Good\./);
  }
  const coverage = await player.download(() => page.click("#download-coverage"));
  assert.equal(JSON.parse(fs.readFileSync(coverage)).visits["ann/deep"], 1);

  fs.writeFileSync(path.join(scratch, "save.txt"), "talk ann\nsave saved.json\n");
  hearsay("play", "ann.json", "--route", "save.txt");
  await player.load("saved.json", fs.readFileSync(path.join(scratch, "saved.json")));
  assert.equal((await player.until("line")).node, "entry");

  await player.open(exportStory("bob", "--no-inspector"));
  await player.press("Enter", "F1"); // With Ann's autosave, this would be Continue.
  assert.equal(player.last("line"), undefined);
  assert.equal(await page.isVisible("#review"), false);
});

for (const [name, spoil] of Object.entries({
  full: () => { Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }; },
  refused: () => Object.defineProperty(window, "localStorage", {get() { throw new DOMException(""); }}),
})) {
  playing(`when storage is ${name}, it says so and play goes on`, DESKTOP, async (player, page) => {
    await page.addInitScript(spoil);
    await player.open(exportStory("ann"));
    await player.press("Enter", "Escape", "ArrowDown", "Enter", "Enter");
    await player.until("menu", () => player.press("Enter"));
    while (player.last("line").node !== "deep") await player.press("1");
    assert.match(await page.textContent("#notice"), /cannot keep your saves/);
  });
}

playing("a gamepad plays", DESKTOP, async (player, page) => {
  await page.addInitScript(() => {
    window.pad = {id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 0,
                  axes: [0, 0, 0, 0], buttons: Array(17).fill({pressed: false, value: 0})};
    navigator.getGamepads = () => [window.pad];
  });
  await player.open(exportStory("ann"));
  const [A, START, DOWN] = [0, 9, 13];
  for (const button of [A, START, DOWN, A, A]) {
    for (const pressed of [true, false]) {
      await page.evaluate(([number, down]) => {
        window.pad.buttons[number] = {pressed: down, value: Number(down)};
        window.pad.timestamp++;
      }, [button, pressed]);
      await player.wait(pressed ? 3 : 20);
    }
  }
  await player.until("line");
});
