// page.js: starts the game and drives its loop. It is linked into the script that Emscripten
// writes, whose FS holds the files, and calls the functions of web.h.

const element = id => document.getElementById(id);
const address = new URLSearchParams(location.search);
const complaints = [];
let playerFolder;
let noticeTimer;
let isFullScreen = false;

Module.canvas = element("canvas");
Module.print = line => console.log(line);
Module.printErr = line => {
  complaints.push(line);
  complaints.splice(0, complaints.length - 20);
  console.error(line);
};
Module.onAbort = showFailure;
Module.postRun = [start];

function callGame(name, result, ...values) {
  const types = values.map(value => typeof value === "string" ? "string" : "number");
  return Module.ccall(name, result, types, values);
}

function showFailure(cause = "") {
  element("failure").textContent = ["The game cannot go on.", ...complaints, cause].join("\n");
  element("failure").hidden = element("cover").hidden = false;
  element("progress").hidden = true;
}

function warnOfStorage() {
  const notice = element("notice");
  notice.textContent = callGame("web_storage_warning", "string");
  if (notice.hidden) console.warn(notice.textContent);
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.hidden = true, 6000);
}

// Emulated WebGL is slower than SDL's own software renderer.
function hasGpu() {
  const gl = document.createElement("canvas").getContext("webgl", {failIfMajorPerformanceCaveat: true});
  const names = gl?.getExtension("WEBGL_debug_renderer_info");
  const name = names ? gl.getParameter(names.UNMASKED_RENDERER_WEBGL) : "";
  return gl !== null && (address.has("webgl") || !/swiftshader|llvmpipe/i.test(name));
}

function unpack() {
  for (const [path, start, length] of pack.files) {
    writeFile(path, pack.bytes.subarray(start, start + length));
  }
  const icon = String.fromCharCode(...FS.readFile("/assets/ui/icon.png"));
  document.querySelector("link[rel=icon]").href = `data:image/png;base64,${btoa(icon)}`;
}

// SDL would swallow every key, the browser's own shortcuts too.
function leaveShortcuts(event) {
  const withModifier = event.metaKey || (event.ctrlKey && !event.altKey);
  if (["F5", "F12"].includes(event.key) || (withModifier && event.key.length === 1)) {
    event.stopImmediatePropagation();
  }
}

// A browser allows sound only after a press.
function updateSound() {
  const sound = Module.SDL2?.audioContext;
  if (document.hidden) {
    sound?.suspend();
  } else {
    sound?.resume();
  }
}

// The canvas has one pixel for each of the screen's, so nothing is ever resampled.
function fitCanvas() {
  const box = Module.canvas.getBoundingClientRect();
  const [width, height] = [box.width, box.height].map(side => Math.round(side * devicePixelRatio));
  if (width > 0 && height > 0 && (width !== Module.canvas.width || height !== Module.canvas.height)) {
    _web_resize(width, height);
  }
}

// A browser may refuse, and leaves the full screen on Esc, so the setting follows what it does.
function noteFullScreen() {
  isFullScreen = Boolean(document.fullscreenElement);
  _web_note_full_screen(isFullScreen);
}

async function updateFullScreen() {
  if (Boolean(_web_wants_full_screen()) !== isFullScreen) {
    isFullScreen = !isFullScreen;
    try {
      await (isFullScreen ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch {
      noteFullScreen();
    }
  }
}

function keepFiles() {
  if (!playerFolder.keep()) warnOfStorage();
}

function rest() {
  _web_rest();
  keepFiles();
}

// The browser makes no frames in a hidden tab, so the game stands still there.
function frame(milliseconds) {
  try {
    fitCanvas();
    const goesOn = _web_frame(milliseconds / 1000);
    updateFullScreen();
    keepFiles();
    if (pack.inspector) updateReview();
    element("cover").hidden = true;
    if (goesOn) {
      requestAnimationFrame(frame);
    } else {
      showFailure();
    }
  } catch (error) {
    showFailure(error);
    throw error;
  }
}

function start() {
  unpack();
  playerFolder = new PlayerFolder("/libsdl/hearsay", pack.id); // Where SDL_GetPrefPath() points.
  const restored = playerFolder.restore();
  addEventListener("keydown", leaveShortcuts, true);
  pack.paths.forEach(path => callGame("web_add_path", null, path));
  if (!callGame("web_open", "boolean", address.get("lang") ?? "", address.get("seed") ?? "",
                address.has("trace"), pack.inspector, hasGpu())) {
    showFailure();
    return;
  }
  if (!restored) warnOfStorage();
  if (pack.inspector) startReview();

  for (const press of ["keydown", "pointerdown", "pointerup", "touchend"]) {
    addEventListener(press, updateSound, true);
  }
  document.addEventListener("visibilitychange", () => {
    updateSound();
    if (document.hidden) rest();
  });
  addEventListener("pagehide", rest);
  document.addEventListener("fullscreenchange", noteFullScreen);
  noteFullScreen();
  // A phone may take the graphics context from a hidden page, and SDL cannot use the new one.
  Module.canvas.addEventListener("webglcontextlost", event => {
    event.preventDefault();
    rest();
  });
  Module.canvas.addEventListener("webglcontextrestored", () => location.reload());
  Module.canvas.oncontextmenu = event => event.preventDefault();
  Module.canvas.addEventListener("pointerdown", () => Module.canvas.focus()); // In a frame, too.
  Module.canvas.focus();
  requestAnimationFrame(frame);
}
