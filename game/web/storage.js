// storage.js: mirrors the player's folder in localStorage, under the story's own name.
//
// The game reads and writes ordinary files, which are in memory. localStorage answers at once, so
// a save is safe by the end of its frame, and a refusal is known in the same frame.

class PlayerFolder {
  constructor(folder, story) {
    this.folder = folder;
    this.prefix = `hearsay/${encodeURIComponent(story)}`;
    this.stamps = new Map(); // For each file, how it looked when it was last mirrored.
  }

  // Both return false if the browser refused.
  restore() {
    FS.mkdirTree(this.folder);
    try {
      for (const key of Object.keys(localStorage).filter(key => key.startsWith(this.prefix + "/"))) {
        const bytes = Uint8Array.from(localStorage.getItem(key), letter => letter.charCodeAt(0));
        writeFile(this.folder + key.slice(this.prefix.length), bytes);
      }
      return true;
    } catch {
      return false;
    } finally {
      this.stamps = this.list();
    }
  }

  keep() {
    const before = this.stamps;
    this.stamps = this.list();
    let kept = true;
    for (const [name, stamp] of this.stamps) {
      if (stamp !== before.get(name)) {
        const bytes = FS.readFile(this.folder + name);
        const text = Array.from(bytes, byte => String.fromCharCode(byte)).join("");
        kept = this.attempt(() => localStorage.setItem(this.prefix + name, text)) && kept;
      }
    }
    // A file that is gone may have been moved, to a name that could not be kept.
    for (const name of before.keys()) {
      if (kept && !this.stamps.has(name)) {
        kept = this.attempt(() => localStorage.removeItem(this.prefix + name));
      }
    }
    return kept;
  }

  attempt(change) {
    try {
      change();
      return true;
    } catch {
      return false;
    }
  }

  list(below = "", stamps = new Map()) {
    for (const entry of FS.readdir(this.folder + below).filter(entry => entry[0] !== ".")) {
      const name = `${below}/${entry}`;
      const facts = FS.stat(this.folder + name);
      if (FS.isDir(facts.mode)) {
        this.list(name, stamps);
      } else {
        stamps.set(name, `${facts.ino} ${facts.size} ${facts.mtime.getTime()}`);
      }
    }
    return stamps;
  }
}

function writeFile(path, bytes) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")) || "/");
  FS.writeFile(path, bytes, {canOwn: true});
}
