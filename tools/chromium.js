// What the comparisons with Chromium share: opening saved pages, and running nomhtml on them.
//
// CHROMIUM and NOMHTML name the two programs, if they are not in their usual places.

import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */

const NOMHTML =
  process.env.NOMHTML ?? fileURLToPath(new URL("../target/release/nomhtml", import.meta.url));

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // Preconnect and DNS-prefetch hints do not pass through request routing.
  "--host-resolver-rules=MAP * ~NOTFOUND",
];

/**
 * The files given, and the HTML files in the folders given.
 * @param {string[]} paths
 * @returns {string[]}
 */
export function htmlFiles(paths) {
  return paths.flatMap((path) => {
    if (!statSync(path).isDirectory()) return [path];
    const names = readdirSync(path).filter((name) => /\.html?$/i.test(name));
    return names.toSorted().map((name) => join(path, name));
  });
}

/**
 * Opens each file in turn on a screen 1280 by 720, with scripts off and nothing fetched.
 * `page.evaluate` still works.
 * @param {string[]} files
 * @returns {AsyncGenerator<{ file: string, page: Page }>}
 */
export async function* openEach(files) {
  const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  try {
    const viewport = { width: 1280, height: 720 };
    const page = await browser.newPage({ javaScriptEnabled: false, viewport });
    let wanted = "";
    await page.route("**", (route) => {
      const request = route.request();
      if (!request.isNavigationRequest()) return route.abort();
      if (request.url() === wanted) {
        wanted = "";
        return route.continue();
      }
      // "No content" leaves the page in place when a <meta> refresh tries to go elsewhere.
      return route.fulfill({ status: 204 });
    });
    for (const file of files) {
      wanted = pathToFileURL(file).href;
      await page.goto(wanted);
      yield { file, page };
    }
  } finally {
    await browser.close();
  }
}

/**
 * What nomhtml prints. "Nothing matched" is an answer; an error is thrown.
 * @param {string[]} args
 * @returns {string}
 */
export function nomhtml(args) {
  const run = spawnSync(NOMHTML, args, { encoding: "utf8", maxBuffer: Infinity });
  if (run.error) throw run.error;
  if (run.status !== 0 && run.status !== 1) throw new Error(run.stderr);
  return run.stdout;
}

/**
 * The values in a JSON Lines text.
 * @param {string} text
 * @returns {any[]}
 */
export function jsonLines(text) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
