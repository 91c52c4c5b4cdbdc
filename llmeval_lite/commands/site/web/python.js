// Stands in for pyodide.mjs in the kernel's worker: starts Pyodide with the course installed.
// python.py writes the files that this reads.

const here = (name) => new URL(name, import.meta.url).href;

const START_KERNEL = `
import pyodide_kernel
pyodide_kernel.ipython_shell.Completer.use_jedi = False  # it is not installed
import anywidget, llmeval_lite.exercises, llmeval_lite.views
`;

async function unzipped(name) {
  const response = await fetch(here(name));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const stream = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Pyodide has no option for bytes in place of these files' addresses, so its fetch is answered. */
function answerFetches(files) {
  const fetchAnythingElse = self.fetch;
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url, options) =>
    url in files ? new Response(files[url], { headers }) : fetchAnythingElse(url, options);
  return () => (self.fetch = fetchAnythingElse);
}

function install(FS, folder, joined) {
  let start = joined.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(joined.subarray(0, start)))) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, joined.subarray(start, (start += size)), { canOwn: true });
  }
}

async function start() {
  const packages = unzipped("packages.bin");
  const [loader, emscripten, interpreter, stdlib] = await Promise.all([
    import("./pyodide.js"),
    import("./pyodide.asm.js"),
    unzipped("interpreter.bin"),
    unzipped("stdlib.bin"),
  ]);
  const stopAnswering = answerFetches({
    [here("pyodide.asm.wasm")]: interpreter,
    [here("python_stdlib.zip")]: stdlib,
  });
  const pyodide = await loader.loadPyodide({
    indexURL: here("."),
    packageBaseUrl: here("."),
    createPyodideModule: emscripten.default,
  });
  stopAnswering();
  install(pyodide.FS, pyodide.runPython("import site; site.getsitepackages()[0]"), await packages);
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  pyodide.runPython(START_KERNEL);
  return pyodide;
}

const started = start();
export const loadPyodide = () => started;
