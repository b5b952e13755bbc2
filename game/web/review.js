// review.js: the buttons beside the inspector, which take files out of the page and into it.

function download(path) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([FS.readFile(path)]));
  link.download = path.split("/").pop();
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

async function loadFile(file) {
  const path = `/tmp/loaded/${file.name}`;
  writeFile(path, new Uint8Array(await file.arrayBuffer()));
  callGame("web_load", null, path);
}

function onButton(id, action) {
  element(id).onclick = () => {
    element("canvas").focus(); // Or Enter would press the button again.
    action();
  };
}

function startReview() {
  for (const what of ["route", "coverage"]) {
    onButton(`download-${what}`, () => {
      const path = callGame(`web_write_${what}`, "string");
      if (path) download(path);
    });
  }
  onButton("load-file", () => element("file").click());
  element("file").onchange = async ({target}) => {
    await loadFile(target.files[0]);
    target.value = ""; // So that the same file can be picked again.
  };
  addEventListener("dragover", event => event.preventDefault());
  addEventListener("drop", event => {
    event.preventDefault();
    if (event.dataTransfer.files.length > 0) loadFile(event.dataTransfer.files[0]);
  });
  FS.mkdir("/downloads");
  FS.chdir("/downloads");
}

const downloaded = new Set([".", ".."]);

// The inspector's own button saves a route in the working folder.
function updateReview() {
  element("review").hidden = !_web_is_inspecting();
  for (const name of FS.readdir(".").filter(name => !downloaded.has(name))) {
    downloaded.add(name);
    download(name);
  }
}
