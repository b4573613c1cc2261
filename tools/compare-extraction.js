// Compares `nomhtml text` and `nomhtml links` with Chromium, style sheets and scripts disabled.
//
//     node tools/compare-extraction.js [--verbose] FILE-OR-FOLDER...
//
// Exits 1 unless the links are the same, but for two escapes, and 99% of the words match.

import { parseArgs } from "node:util";
import { diffArrays } from "diff";
import { htmlFiles, nomhtml, openEach } from "./chromium.js";

const BASE = "https://www.example.com/docs/page.html?v=1";

/**
 * Runs in the page: its links as if it were served from `base`, and its text with and without
 * `noscript`, which Chromium shows while scripts are off.
 * @param {string} base
 */
function observe(base) {
  for (const sheet of Array.from(document.styleSheets)) sheet.disabled = true;

  const element = document.createElement("base");
  const declared = document.querySelector("base[href]")?.getAttribute("href") ?? "";
  element.href = URL.parse(declared, base)?.href ?? base;
  document.head.prepend(element);
  const links = Array.from(document.querySelectorAll("a[href], area[href]"), (link) => {
    const isHtml = link instanceof HTMLAnchorElement || link instanceof HTMLAreaElement;
    if (isHtml && document.baseURI === element.href) return link.href;
    // In SVG `href` is not resolved, and a content security policy can forbid our <base>.
    const written = link.getAttribute("href") ?? "";
    return URL.parse(written, element.href)?.href ?? written;
  });

  const text = document.documentElement.innerText;
  for (const noscript of Array.from(document.querySelectorAll("noscript"))) noscript.remove();
  return { links, text, textWithoutNoscript: document.documentElement.innerText };
}

/**
 * Chromium escapes two characters that the URL Standard leaves alone: `|` in a path, and `'` in
 * the query of a scheme such as `mailto`.
 * @param {string} url
 */
function withoutChromiumEscapes(url) {
  return url.replaceAll("%7C", "|").replaceAll("%27", "'");
}

/** @param {string} text */
function words(text) {
  return text.split(/\p{White_Space}+/u).filter(Boolean);
}

/** How many items two series of lists have in common, in order. */
class Tally {
  same = 0;
  onlyChromium = 0;
  onlyOurs = 0;

  /**
   * @param {string[]} chromium
   * @param {string[]} ours
   * @returns {string[]} the differences
   */
  add(chromium, ours) {
    const differences = [];
    for (const { added, removed, value } of diffArrays(chromium, ours)) {
      this[added ? "onlyOurs" : removed ? "onlyChromium" : "same"] += value.length;
      if (added || removed) differences.push(`${added ? "ours" : "Chromium"}: ${value.join(" ")}`);
    }
    return differences;
  }

  get share() {
    return this.same / (this.same + this.onlyChromium + this.onlyOurs);
  }

  toString() {
    const rest = `${this.onlyChromium} only in Chromium, ${this.onlyOurs} only ours`;
    return `${(100 * this.share).toFixed(3)}%: ${this.same} the same, ${rest}`;
  }
}

const { values, positionals } = parseArgs({
  options: { verbose: { type: "boolean" } },
  allowPositionals: true,
});
const [links, unescapedLinks] = [new Tally(), new Tally()];
const [text, textWithoutNoscript] = [new Tally(), new Tally()];

for await (const { file, page } of openEach(htmlFiles(positionals))) {
  const seen = await page.evaluate(observe, BASE);
  const ourWords = words(nomhtml(["text", file]));
  const ourLinks = nomhtml(["links", "--all", "--base", BASE, file]).split("\n").slice(0, -1);

  text.add(words(seen.text), ourWords);
  const inText = textWithoutNoscript.add(words(seen.textWithoutNoscript), ourWords);
  links.add(seen.links, ourLinks);
  const inLinks = unescapedLinks.add(
    seen.links.map(withoutChromiumEscapes),
    ourLinks.map(withoutChromiumEscapes),
  );
  for (const difference of values.verbose ? [...inLinks, ...inText] : inLinks) {
    console.log(`${file}: ${difference.slice(0, 300)}`);
  }
}

console.log(`links: ${links}`);
console.log(`links, Chromium's two escapes aside: ${unescapedLinks}`);
console.log(`words: ${text}`);
console.log(`words, noscript aside: ${textWithoutNoscript}`);
process.exitCode = unescapedLinks.share === 1 && text.share >= 0.99 ? 0 : 1;
