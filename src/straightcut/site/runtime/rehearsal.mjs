/** Run rehearsal.py in Pyodide, with the cache's library and this folder as its disk. */

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const LIBRARY = "/lib/python3.14";
const cache = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(cache, "pyodide", "pyodide.mjs")).href);

const pyodide = await loadPyodide({
  env: { PYTHONPATH: LIBRARY, PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" }, // no columns: smaller bytecode
  async fsInit(disk) {
    disk.mount(disk.filesystems.NODEFS, { root: join(cache, "lib") }, LIBRARY);
    disk.mount(disk.filesystems.NODEFS, { root: process.cwd() }, disk.cwd());
    disk.mkdir("/cache");
    disk.mount(disk.filesystems.NODEFS, { root: cache }, "/cache");
  },
});
pyodide.runPython("import rehearsal; rehearsal.main()");
