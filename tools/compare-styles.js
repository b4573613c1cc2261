// Compares `nomhtml style` with Chromium's getComputedStyle, on every element of each page.
//
//     node tools/compare-styles.js [--record] [--show N] FOLDER_OR_FILE...
//
// It fails if display, visibility and color agree on less than 99% of a page's elements.
// --record writes Chromium's values for the elements that have an id beside each page, as the
// answers for tests/style.

import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { htmlFiles, jsonLines, nomhtml, openEach } from "./chromium.js";

/** @typedef {Record<string, string>} Computed */

const MAIN = ["display", "visibility", "color"];

const { values: flags, positionals } = parseArgs({
  options: { record: { type: "boolean" }, show: { type: "string", default: "5" } },
  allowPositionals: true,
});

/**
 * Runs in the page.
 * @param {string[]} properties
 * @returns {Computed[]}
 */
function stylesInPage(properties) {
  return [...document.querySelectorAll("*")].map((element) => {
    const style = getComputedStyle(element);
    const values = properties.map((name) => [name, style.getPropertyValue(name)]);
    return { id: element.getAttribute("id"), ...Object.fromEntries(values) };
  });
}

/** @type {Record<string, number>} */
const differing = {};
const totals = { pages: 0, elements: 0, unstyledByChromium: 0, agreeOnMain: 0, worstPage: 1 };
for await (const { file, page } of openEach(htmlFiles(positionals))) {
  const encoding = await page.evaluate(() => document.characterSet);
  /** @type {Computed[]} */
  const ours = jsonLines(nomhtml(["style", "--encoding", encoding, "*", file]));
  const properties = Object.keys(ours[0]).filter((key) => key !== "tag" && key !== "id");
  const theirs = await page.evaluate(stylesInPage, properties);
  if (ours.length !== theirs.length) {
    console.log(`${file}: ${ours.length} elements, Chromium ${theirs.length}`);
  }
  if (flags.record) {
    const named = theirs.filter((style) => style.id);
    const lines = named.map((style) => `${Object.values(style).join(" | ")}\n`);
    writeFileSync(file.replace(/\.html?$/i, ".txt"), lines.join(""));
  }
  let [agreeing, compared, shown] = [0, 0, 0];
  for (const [index, their] of theirs.entries()) {
    // Chromium gives no values for what is inside <video> and the like.
    if (their.display === "") {
      totals.unstyledByChromium += 1;
      continue;
    }
    const our = ours[index] ?? {};
    const wrong = properties.filter((name) => our[name] !== their[name]);
    compared += 1;
    if (!wrong.some((name) => MAIN.includes(name))) agreeing += 1;
    for (const name of wrong) {
      differing[name] = (differing[name] ?? 0) + 1;
      if (shown++ >= Number(flags.show)) continue;
      const element = `${our.tag}${our.id ? `#${our.id}` : ""} (element ${index})`;
      console.log(`${file}: ${element}: ${name} is ${our[name]}, Chromium ${their[name]}`);
    }
  }
  totals.pages += 1;
  totals.elements += compared;
  totals.agreeOnMain += agreeing;
  totals.worstPage = Math.min(totals.worstPage, agreeing / compared);
}
console.log(JSON.stringify({ ...totals, differing }));
process.exitCode = totals.worstPage < 0.99 || totals.pages === 0 ? 1 : 0;
