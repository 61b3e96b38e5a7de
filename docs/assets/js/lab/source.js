/** Where the lab's frames come from: the page, the recording of its first run, or Python. */

/**
 * @import {News} from "../python/python.js"
 * @typedef {{points: string, width: number, bend: string, rate: number, seed: number, own: string}} Setting
 * @typedef {{picture: string, score: string, headline: string, detail: string, code: string,
 *   passes: number, next: number | null, problem?: string}} Frame
 * @typedef {{setting: Setting, passes: number, lastPass: number, seeds: number, recording: string,
 *   window: {size: number, span: number}}} Data
 * @typedef {ReturnType<typeof frameSource>} Source
 */

const SITE = new URL("../../../", import.meta.url);
const OFFLINE = "Python did not load. Check your connection, and press Train.";
const NO_PYTHON = "This copy of the site was built without Python, so only the starting setting can play.";

/** @param {Setting} one @param {Setting} other */
export const isSame = (one, other) => Object.entries(one).every(([key, value]) => Reflect.get(other, key) === value);

/** @param {Data} data @param {Frame} published @param {(news: News) => void} status */
export function frameSource(data, published, status) {
  /** @type {Frame[] | undefined} */
  let recording;
  let isReady = false;

  /** Python's answer, or nothing once the status line has said why not. @param {object} request */
  async function python(request) {
    try {
      if (!isReady) await requirePython();
      const { ask } = await import("../python/python.js");
      const answer = await ask({ task: "lab", request }, (news) => isReady || status(news));
      isReady = true;
      status({ status: "" });
      return answer;
    } catch (error) {
      isReady = false;
      status({ status: error instanceof TypeError ? OFFLINE : Object(error).message });
    }
  }

  /** @param {Setting} setting @param {number} passes @returns {Promise<Frame | undefined>} */
  async function frame(setting, passes) {
    if (isSame(setting, data.setting)) {
      if (!isReady) status({ status: "" });
      if (passes >= published.passes) return published;
      recording ??= await download(data.recording);
      const recorded = recording?.find((each) => each.passes === passes);
      if (recorded) return recorded;
    }
    return python({ want: "frame", setting, passes });
  }

  return { frame, python };
}

async function requirePython() {
  const { status } = await fetch(new URL("assets/python/manifest.json", SITE), { method: "HEAD" });
  if (status === 404) throw new Error(NO_PYTHON);
}

/** If it does not arrive, Python can draw the same frames. @param {string} name */
const download = (name) =>
  fetch(new URL(`figures/${name}`, SITE))
    .then((response) => response.json())
    .catch(() => undefined);
