/** The page's one Python. It lives in a worker, so the page stays usable whatever it does. */

/**
 * @typedef {{task: string, request: object, file?: Blob}} Job
 * @typedef {{status?: string, progress?: number, [kind: string]: any}} News
 * @typedef {{news?: News, answer?: string, failure?: string}} Message
 * @typedef {{hear: (news: News) => void, resolve: (answer: string) => void, reject: (why: Error) => void}} Asker
 */

/** @type {Worker | undefined} */
let worker;
/** @type {Asker[]} The worker answers in order. */
const queue = [];

/** Start loading Python now, for a job that is likely to follow. */
export function warm() {
  worker ??= startWorker();
}

/**
 * Have a module of straightcut.browser answer a request, starting Python if need be.
 * @param {Job} job
 * @param {Asker["hear"]} hear
 * @returns {Promise<any>}
 */
export async function ask(job, hear) {
  hear({ status: queue.length ? "Waiting for an earlier run. Stop ends both." : "Starting…" });
  worker ??= startWorker();
  worker.postMessage(job);
  return JSON.parse(await new Promise((resolve, reject) => queue.push({ hear, resolve, reject })));
}

/** A static site cannot interrupt a worker, so this ends it. The next job starts another. */
export function stop(why = "Stopped.") {
  worker?.terminate();
  worker = undefined;
  for (const { reject } of queue.splice(0)) reject(new Error(why));
}

function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onerror = () => stop("Python could not start. Check your connection, and try again.");
  started.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => {
    if (started !== worker) return;
    if (data.failure) stop(data.failure);
    else if (data.answer) queue.shift()?.resolve(data.answer);
    else if (data.news) queue[0]?.hear(data.news);
  };
  return started;
}
