// Compares `nomhtml layout` with Chromium's getBoundingClientRect, on every element of each page.
//
//     node tools/compare-layout.js [--record] [--keep FOLDER] [--show N] FOLDER_OR_FILE...
//
// Both sides set all text in DejaVu Sans. Of the boxes that have an area in Chromium, one agrees if
// its x, width and height are each within 2 px or 2%. It fails if under 85% agree, averaged over
// the pages.
// --keep stores Chromium's boxes in a folder, and opens only the pages that are not there yet.
// --record writes Chromium's boxes beside each page, as the answers for tests/layout.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { htmlFiles, jsonLines, nomhtml, openEach } from "./chromium.js";

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {{ tag: string, id: string | null, box: Box | null }} Placed */

const ONE_FONT = '* { font-family: "DejaVu Sans" !important }';
const COMPARED = /** @type {const} */ (["x", "width", "height"]);

const { values: flags, positionals } = parseArgs({
  options: {
    record: { type: "boolean" },
    keep: { type: "string" },
    show: { type: "string", default: "5" },
  },
  allowPositionals: true,
});

/**
 * Runs in the page.
 * @param {string} css
 * @returns {{ encoding: string, elements: Placed[] }}
 */
function boxesInPage(css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets = [sheet];
  const elements = [...document.querySelectorAll("*")].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const box = { x: x + scrollX, y: y + scrollY, width, height };
    const hasBox = element.getClientRects().length > 0;
    return { tag: element.localName, id: element.getAttribute("id"), box: hasBox ? box : null };
  });
  return { encoding: document.characterSet, elements };
}

/**
 * @param {Box} theirs
 * @param {Box | null | undefined} ours
 * @returns {boolean}
 */
function agree(theirs, ours) {
  if (!ours) return false;
  const slack = (/** @type {number} */ value) => Math.max(2, Math.abs(value) * 0.02);
  return COMPARED.every((key) => Math.abs(ours[key] - theirs[key]) <= slack(theirs[key]));
}

/**
 * @param {Box | null | undefined} box
 * @returns {string}
 */
function spell(box) {
  if (!box) return "none";
  return [box.x, box.y, box.width, box.height].map((it) => Number(it.toFixed(2))).join(" ");
}

const scratch = mkdtempSync(join(tmpdir(), "nomhtml-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
const sheet = join(scratch, "font.css");
writeFileSync(sheet, ONE_FONT);
const kept = flags.keep ?? scratch;
mkdirSync(kept, { recursive: true });

/**
 * Where Chromium's boxes for a page are stored.
 * @param {string} file
 * @returns {string}
 */
function keptAs(file) {
  return join(kept, `${createHash("sha256").update(readFileSync(file)).digest("hex")}.json`);
}

const files = htmlFiles(positionals);
const unseen = files.filter((file) => !existsSync(keptAs(file)));
if (unseen.length > 0) {
  for await (const { file, page } of openEach(unseen)) {
    writeFileSync(keptAs(file), JSON.stringify(await page.evaluate(boxesInPage, ONE_FONT)));
  }
}

const totals = { pages: 0, pagesWithoutBoxes: 0, boxes: 0, agreeing: 0 };
let sumOfShares = 0;
for (const file of files) {
  /** @type {ReturnType<typeof boxesInPage>} */
  const { encoding, elements } = JSON.parse(readFileSync(keptAs(file), "utf8"));
  if (flags.record) {
    const lines = elements.map(({ tag, box }) => `${tag} ${spell(box)}\n`);
    writeFileSync(file.replace(/\.html?$/i, ".txt"), lines.join(""));
  }
  /** @type {Placed[]} */
  const ours = jsonLines(
    nomhtml(["layout", "--encoding", encoding, "--stylesheet", sheet, "*", file]),
  );
  if (ours.length !== elements.length) {
    console.log(`${file}: ${ours.length} elements, Chromium ${elements.length}`);
  }
  let [agreeing, compared, shown] = [0, 0, 0];
  for (const [index, { tag, id, box }] of elements.entries()) {
    if (!box || box.width * box.height === 0) continue;
    compared += 1;
    if (agree(box, ours[index]?.box)) {
      agreeing += 1;
    } else if (shown++ < Number(flags.show)) {
      const element = `${tag}${id ? `#${id}` : ""} (element ${index})`;
      console.log(`${file}: ${element} is ${spell(ours[index]?.box)}, Chromium ${spell(box)}`);
    }
  }
  if (compared === 0) {
    totals.pagesWithoutBoxes += 1;
    continue;
  }
  console.log(`${file}: ${((100 * agreeing) / compared).toFixed(1)}% of ${compared} boxes agree`);
  totals.pages += 1;
  totals.boxes += compared;
  totals.agreeing += agreeing;
  sumOfShares += agreeing / compared;
}
const meanShare = sumOfShares / totals.pages;
console.log(JSON.stringify({ ...totals, meanShare }));
process.exitCode = meanShare >= 0.85 ? 0 : 1;
