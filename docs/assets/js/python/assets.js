/** Where the build put the runtime. */

/** @typedef {Record<string, {url: string, size: number}>} Manifest */

const MANIFEST = new URL("../../python/manifest.json", import.meta.url);

/**
 * Every other file changes its name when it changes, so only this one must bypass the cache.
 * @returns {Promise<Manifest>}
 */
export async function manifest() {
  const response = await fetch(MANIFEST, { cache: "no-store" });
  const files = Object.entries(await response.json());
  return Object.fromEntries(files.map(([name, { path, size }]) => [name, { url: new URL(path, MANIFEST).href, size }]));
}
