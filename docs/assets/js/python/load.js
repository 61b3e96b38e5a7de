/** Download and start Pyodide, with numpy and the package, doing all that it can at once. */

import { manifest } from "./assets.js";
import { LIBRARY, promiseFiles, writeFiles } from "./disk.js";

/** @import {Manifest} from "./assets.js" */
/** @import {Message} from "./python.js" */

const COUNTED = ["pyodide.asm.wasm", "standard.bin", "library.json", "numpy.bin", "bytecode.bin", "package.zip"];
const BAR_STEPS = 40;
const fetchFile = fetch; // Pyodide is given another

/**
 * @param {(message: Message) => void} send
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export async function loadPython(send) {
  send({ news: { status: "Downloading Python…", progress: 0 } });
  const files = await manifest();
  const download = downloader(files, (progress) =>
    send({ news: { status: progress < 1 ? "Downloading Python…" : "Starting Python…", progress } }),
  );
  /** @type {[import("pyodide").PyodideAPI, typeof import("fflate"), ...Uint8Array[]]} */
  const [pyodide, { unzipSync }, sources, ...packs] = await Promise.all([
    startPyodide(files, download, send),
    import(files["fflate.js"].url),
    ...["package.zip", "numpy.bin", "bytecode.bin"].map((name) => download(name).then(bytes)),
  ]);
  const unpack = pyodide.pyimport("compression.zstd.decompress");
  for (const pack of packs) {
    const plain = unpack(pyodide.toPy(pack));
    writeFiles(pyodide.FS, unzipSync(plain.toJs()));
    plain.destroy();
  }
  writeFiles(pyodide.FS, unzipSync(sources));
  return pyodide;
}

/**
 * @param {Manifest} files
 * @param {ReturnType<typeof downloader>} download
 * @param {(message: Message) => void} send
 */
async function startPyodide(files, download, send) {
  const headers = { "Content-Type": "application/wasm" }; // which some servers do not know
  const [wasm, standard, index, lockFileContents, { loadPyodide }, script, { unzipSync }] = await Promise.all([
    WebAssembly.compileStreaming(download("pyodide.asm.wasm").then((body) => new Response(body, { headers }))),
    download("standard.bin").then((body) => bytes(body.pipeThrough(new DecompressionStream("gzip")))),
    download("library.json").then((body) => new Response(body).json()),
    fetchFile(files["pyodide-lock.json"].url).then((response) => response.json()),
    import(files["pyodide.js"].url),
    import(files["pyodide.asm.js"].url),
    import(files["fflate.js"].url),
  ]);

  /** @param {string} archive */
  function fetchNow(archive) {
    try {
      const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
      request.open("GET", new URL(archive, files["library.json"].url), false); // Python cannot await
      request.send();
      return unzipSync(new Uint8Array(request.response));
    } catch {
      // The page then ends this worker, so that no half-imported module outlives the failure.
      send({ failure: `Part of Python did not download (${archive}). Check your connection, and try again.` });
    }
  }

  // Pyodide would fetch and compile for itself, with no progress, and wait for ever on a failure.
  self.fetch = async () => new Response();
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: wasm,
    instance: await WebAssembly.instantiate(wasm, imports),
  });
  // WebKit runs finalizers during `fetchNow`, in the middle of an import, and Pyodide's then crash.
  // Without them only the few objects of this start are never freed: jobs pass nothing but text.
  Object.assign(self, {
    FinalizationRegistry: class {
      register() {}
      unregister() {}
    },
  });
  return loadPyodide({
    indexURL: new URL(".", files["pyodide.js"].url).href,
    createPyodideModule: script.default,
    lockFileContents,
    /** @param {unknown} disk */
    async fsInit(disk) {
      promiseFiles(disk, index, fetchNow);
      writeFiles(disk, unzipSync(standard));
    },
    env: { PYTHONPATH: LIBRARY, PYTHONHASHSEED: "0" }, // the seed is as in the build
    stdin: () => null,
    stdout() {},
    stderr() {},
  });
}

/** @param {ReadableStream} body */
async function bytes(body) {
  return new Uint8Array(await new Response(body).arrayBuffer());
}

/**
 * @param {Manifest} files
 * @param {(progress: number) => void} report
 */
function downloader(files, report) {
  const total = COUNTED.reduce((sum, name) => sum + files[name].size, 0);
  let loaded = 0;
  const progress = () => Math.floor((BAR_STEPS * loaded) / total) / BAR_STEPS;

  /** @param {string} name */
  return async (name) => {
    const response = await fetchFile(files[name].url);
    if (!response.ok || !response.body) throw new Error(`${name} gave status ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        const before = progress();
        loaded += chunk.length;
        if (progress() > before) report(progress());
        stream.enqueue(chunk);
      },
    });
    return response.body.pipeThrough(counter);
  };
}
