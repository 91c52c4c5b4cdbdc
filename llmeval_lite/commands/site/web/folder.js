// The course folder of a kernel, in its worker. extension/mirror.js keeps it like the file list.

const ROOT = "/course";

export function answerAboutFiles({ FS }) {
  let known = new Map(); // each file's size and time, when the page last heard of it
  const full = (path) => `${ROOT}/${path}`;

  function stateOf(path) {
    const { size, mtime } = FS.stat(full(path));
    return { size, time: +mtime };
  }

  function* filesUnder(folder) {
    for (const name of FS.readdir(full(folder))) {
      if ([".", "..", "__pycache__"].includes(name)) continue;
      const { mode } = FS.lstat(full(folder + name));
      if (FS.isDir(mode)) yield* filesUnder(`${folder}${name}/`);
      if (FS.isFile(mode)) yield [folder + name, stateOf(folder + name)];
    }
  }

  const jobs = {
    enter(folder) {
      FS.mkdirTree(full(folder));
      FS.chdir(full(folder));
    },

    /** An entry with no bytes is a folder. */
    write(entries) {
      for (const { path, bytes } of entries) {
        FS.mkdirTree(full(bytes ? path.replace(/[^/]*$/, "") : path));
        if (!bytes) continue;
        FS.writeFile(full(path), bytes);
        known.set(path, stateOf(path));
      }
    },

    remove(paths) {
      for (const path of paths) if (known.delete(path)) FS.unlink(full(path));
    },

    /** What Python has written or, with no bytes, removed. */
    changes() {
      const before = known;
      known = new Map(filesUnder(""));
      const removed = [...before.keys()].filter((path) => !known.has(path)).map((path) => ({ path }));
      const written = [...known.keys()]
        .filter((path) => JSON.stringify(known.get(path)) !== JSON.stringify(before.get(path)))
        .map((path) => ({ path, bytes: FS.readFile(full(path)), sizeBefore: before.get(path)?.size }));
      return [...removed, ...written];
    },
  };

  FS.mkdirTree(ROOT);
  addEventListener("message", ({ data, ports: [page] }) => {
    if (!data?.aboutFiles) return;
    try {
      page.postMessage({ result: jobs[data.aboutFiles](data.argument) });
    } catch (error) {
      page.postMessage({ error: error.message ?? error.name });
    }
  });
}
