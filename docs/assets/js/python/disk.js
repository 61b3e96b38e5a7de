/** Fill Pyodide's disk, which is only memory. Every library file is there, but few are fetched. */

/**
 * @typedef {Record<string, Uint8Array>} Files
 * @typedef {Record<string, Record<string, number>>} Index The size of each file in each archive.
 */

export const LIBRARY = "/lib/python3.14";
const INPUT_OUTPUT_ERROR = 29;

/** @param {any} disk Emscripten's file system. @param {Files} files */
export function writeFiles(disk, files) {
  for (const [name, content] of Object.entries(files)) {
    disk.writeFile(place(disk, name), content, { canOwn: true });
  }
}

/**
 * List the other files, and fetch each one's archive when it is first opened. So imports,
 * tracebacks and `help` find all that they would in an ordinary Python.
 * @param {any} disk
 * @param {Index} index
 * @param {(archive: string) => Files | undefined} fetchNow
 */
export function promiseFiles(disk, index, fetchNow) {
  for (const [archive, sizes] of Object.entries(index)) {
    /** @type {Files | undefined} */
    let fetched;
    for (const [name, size] of Object.entries(sizes)) {
      const node = disk.create(place(disk, name));
      node.usedBytes = size;
      node.stream_ops = {
        ...node.stream_ops,
        open() {
          if (node.contents?.length || !node.usedBytes) return;
          fetched ??= fetchNow(archive);
          if (!fetched) throw new disk.ErrnoError(INPUT_OUTPUT_ERROR);
          node.contents = fetched[name];
        },
      };
    }
  }
}

const folders = new Set();

/** The file's path, in a folder that now exists. @param {any} disk @param {string} name */
function place(disk, name) {
  const path = `${LIBRARY}/${name}`;
  const folder = path.slice(0, path.lastIndexOf("/"));
  if (!folders.has(folder)) disk.mkdirTree(folder);
  folders.add(folder);
  return path;
}
