// node precompile.mjs PYODIDE SCRATCH: runs precompile.py in the browser's Python.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [indexURL, scratch] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL });
pyodide.mountNodeFS("/lib/python3.14/site-packages", join(scratch, "site-packages"));
pyodide.mountNodeFS("/stdlib", join(scratch, "stdlib"));
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
