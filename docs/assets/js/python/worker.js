/** Load Pyodide, numpy and the package from this site, and answer jobs one at a time. */

import { manifest } from "./assets.js";

/** @import {Manifest} from "./assets.js" */
/** @import {Job, Message} from "./python.js" */

const PYODIDE = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
const LIBRARIES = ["numpy.zip", "package.zip"];
const UPLOAD = "/tmp/upload"; // in Pyodide's file system, which is only memory

/** @param {Message} message */
const send = (message) => postMessage(message);

/**
 * @param {Manifest} files
 * @param {string[]} names
 */
async function download(files, names) {
  const total = names.reduce((sum, name) => sum + files[name].size, 0);
  let loaded = 0;

  /** @param {string} name @returns {Promise<[string, ArrayBuffer]>} */
  async function one(name) {
    const response = await fetch(files[name].url);
    if (!response.ok) throw new Error(`${name} gave status ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        loaded += chunk.length;
        send({ news: { status: "Downloading Python…", progress: loaded / total } });
        stream.enqueue(chunk);
      },
    });
    return [name, await new Response(response.body?.pipeThrough(counter)).arrayBuffer()];
  }

  return Object.fromEntries(await Promise.all(names.map(one)));
}

/**
 * @param {Manifest} files
 * @returns {Promise<[import("pyodide").PyodideAPI, Record<string, ArrayBuffer>]>}
 */
async function startPyodide(files) {
  const [contents, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    download(files, [...PYODIDE, ...LIBRARIES]),
    import(files["pyodide.js"].url),
    import(files["pyodide.asm.js"].url),
  ]);
  send({ news: { status: "Starting Python…" } });
  // Pyodide would wait for ever on a module that it cannot compile.
  if (!WebAssembly.validate(contents["pyodide.asm.wasm"])) throw new Error("this browser cannot run it");
  // Pyodide reports no progress, so it is handed the files that were counted above.
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(contents[String(url).replace(/.*\//, "")], { headers });
  const pyodide = await loadPyodide({
    indexURL: new URL(".", files["pyodide.js"].url).href,
    createPyodideModule,
    env: { PYTHONHASHSEED: "0" }, // as in the build
    stdin: () => null,
    stdout() {},
    stderr() {},
  });
  return [pyodide, contents];
}

async function start() {
  send({ news: { status: "Downloading Python…", progress: 0 } });
  const files = await manifest();
  const [pyodide, contents] = await startPyodide(files);
  send({ news: { status: "Loading numpy…" } });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const name of LIBRARIES) pyodide.unpackArchive(contents[name], "zip", { extractDir });

  /** @param {string} library */
  function install(library) {
    const file = files[`${library}.zip`];
    if (!file) return false;
    const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
    request.open("GET", file.url, false); // an import cannot await
    request.send();
    pyodide.unpackArchive(request.response, "zip", { extractDir });
    return true;
  }

  const python = pyodide.pyimport("straightcut.browser");
  python.start(install);
  return { python, disk: pyodide.FS };
}

/** @param {Job} job */
async function work({ task, request, file }) {
  const { python, disk } = await started;
  if (file) disk.writeFile(UPLOAD, new Uint8Array(await file.arrayBuffer()), { canOwn: true });
  /** @param {string} news */
  const tell = (news) => send({ news: JSON.parse(news) });
  send({ answer: python.answer(task, JSON.stringify({ ...request, path: file && UPLOAD }), tell) });
}

/** @param {string} what */
const fail = (what) => (/** @type {unknown} */ error) => {
  send({ failure: `${what} (${String(error).trim().split("\n").at(-1)}). Try again.` });
};

const started = start();
let turn = started.then(() => send({ ready: true }), fail("Python could not start"));
self.onmessage = ({ data }) => {
  turn = turn.then(() => work(data)).catch(fail("Python stopped"));
};
