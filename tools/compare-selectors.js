// Compares `nomhtml select` with Chromium's querySelectorAll, for each selector in selectors.txt.
//
//     node tools/compare-selectors.js FOLDER_OR_FILE...

import { readFileSync } from "node:fs";
import { htmlFiles, jsonLines, nomhtml, openEach } from "./chromium.js";

const selectors = readFileSync(new URL("selectors.txt", import.meta.url), "utf8")
  .split("\n")
  .filter(Boolean);

/**
 * Runs in the page. A match is known by its name, its attributes and the length of its text.
 * @param {string} selector
 * @returns {string[]}
 */
function matchesInPage(selector) {
  return [...document.querySelectorAll(selector)].map((element) => {
    const attrs = Object.fromEntries([...element.attributes].map((it) => [it.name, it.value]));
    return JSON.stringify([element.localName, attrs, element.textContent.length]);
  });
}

const totals = { pages: 0, selectors: selectors.length, matches: 0, differences: 0 };
const idle = new Set(selectors);
for await (const { file, page } of openEach(htmlFiles(process.argv.slice(2)))) {
  // Guessing encodings is not what is compared here.
  const encoding = await page.evaluate(() => document.characterSet);
  totals.pages += 1;
  for (const selector of selectors) {
    const theirs = await page.evaluate(matchesInPage, selector);
    const printed = nomhtml(["select", "--json", "-t", "--encoding", encoding, selector, file]);
    const ours = jsonLines(printed).map((it) => JSON.stringify([it.tag, it.attrs, it.text.length]));
    totals.matches += theirs.length;
    if (theirs.length > 0) idle.delete(selector);
    if (ours.join() !== theirs.join()) {
      totals.differences += 1;
      const at = [...ours, ""].findIndex((match, index) => match !== theirs[index]);
      console.log(`${file}: ${selector}: ${ours.length} matches, Chromium ${theirs.length}`);
      console.log(`  ours:     ${ours[at]}\n  Chromium: ${theirs[at]}`);
    }
  }
}
console.log(JSON.stringify({ ...totals, neverMatched: [...idle] }));
process.exitCode = totals.differences > 0 || totals.pages === 0 ? 1 : 0;
