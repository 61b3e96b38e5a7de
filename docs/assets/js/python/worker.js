/** Start Python, and answer jobs one at a time. */

import { loadPython } from "./load.js";

/** @import {Job, Message} from "./python.js" */

const UPLOAD = "/tmp/upload"; // on Pyodide's disk, which is only memory

/** @param {Message} message */
const send = (message) => postMessage(message);

async function start() {
  const pyodide = await loadPython(send);
  // A module whose bytecode is out of date is then compiled once, and not at every run.
  pyodide.pyimport("sys").dont_write_bytecode = false;
  pyodide.pyimport("numpy"); // while the reader is still typing
  return { python: pyodide.pyimport("straightcut.browser"), disk: pyodide.FS };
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
/** @type {Promise<unknown>} */
let turn = started.catch(fail("Python could not start"));
self.onmessage = ({ data }) => {
  turn = turn.then(() => work(data)).catch(fail("Python stopped"));
};
