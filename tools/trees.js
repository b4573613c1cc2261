// Settles who is right about a tree: compares nomhtml's with Chromium's.
//
//   node tools/trees.js [CASES.jsonl...]
//
// With no file, it takes the tree witnesses in the harness's register.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { nomhtml, openEach, jsonLines } from "./chromium.js";

/** @typedef {{ chunks: string[], tree?: boolean, fragment?: string, scripting?: boolean }} Case */

/**
 * Runs in the page: the tree of `html`, in the form of the html5lib tests.
 * @param {{ html: string, fragment: string | undefined }} input
 * @returns {string}
 */
function dump({ html, fragment }) {
  const namespaces = new Map([
    ["svg", "http://www.w3.org/2000/svg"],
    ["math", "http://www.w3.org/1998/Math/MathML"],
    ["xlink", "http://www.w3.org/1999/xlink"],
    ["xml", "http://www.w3.org/XML/1998/namespace"],
    ["xmlns", "http://www.w3.org/2000/xmlns/"],
  ]);
  /** @type {(node: Element | Attr) => string} */
  const name = (node) => {
    const known = [...namespaces].find(([, uri]) => uri === node.namespaceURI);
    return known ? `${known[0]} ${node.localName}` : node.localName;
  };
  /** @type {(node: Node) => string} */
  const label = (node) => {
    if (node instanceof Element) return `<${name(node)}>`;
    if (node instanceof Comment) return `<!-- ${node.data} -->`;
    if (node instanceof ProcessingInstruction) return `<?${node.target} ${node.data}?>`;
    if (node instanceof DocumentFragment) return "content";
    if (!(node instanceof DocumentType)) return `"${node.textContent}"`;
    const ids = node.publicId || node.systemId ? ` "${node.publicId}" "${node.systemId}"` : "";
    return `<!DOCTYPE ${node.name}${ids}>`;
  };
  /** @type {(node: Node, indent: string) => string[]} */
  const lines = (node, indent) => {
    const attributes = node instanceof Element ? [...node.attributes] : [];
    const sorted = attributes.toSorted((a, b) => (name(a) < name(b) ? -1 : 1));
    const children = node instanceof HTMLTemplateElement ? [node.content] : [...node.childNodes];
    return [
      `| ${indent}${label(node)}\n`,
      ...sorted.map((it) => `| ${indent}  ${name(it)}="${it.value}"\n`),
      ...children.flatMap((child) => lines(child, `${indent}  `)),
    ];
  };

  /** @type {Node} */
  let root = new DOMParser().parseFromString(html, "text/html");
  if (fragment) {
    const owner = new DOMParser().parseFromString("<!doctype html>", "text/html");
    const [first = "", local] = fragment.split(" ");
    const context = local
      ? owner.createElementNS(namespaces.get(first) ?? null, local)
      : owner.createElement(first);
    context.innerHTML = html;
    root = context instanceof HTMLTemplateElement ? context.content : context;
  }
  return [...root.childNodes].flatMap((child) => lines(child, "")).join("");
}

/** @returns {Case[]} */
function witnesses() {
  const register = readFileSync(new URL("../harness/register.json", import.meta.url), "utf8");
  /** @type {{ witness: Case }[]} */
  const divergences = JSON.parse(register).divergences;
  return divergences.map((it) => it.witness).filter((it) => it.tree);
}

const files = process.argv.slice(2);
/** @type {Case[]} */
const cases = files.length
  ? files.flatMap((it) => jsonLines(readFileSync(it, "utf8")))
  : witnesses();
const folder = mkdtempSync(join(tmpdir(), "nomhtml-"));
const scratch = join(folder, "case.html");
writeFileSync(scratch, "");
try {
  for await (const { page } of openEach([scratch])) {
    // A parser made by a script runs none, so a case with scripting on cannot be asked.
    for (const { chunks, fragment } of cases.filter((it) => !it.scripting)) {
      const html = chunks.join("");
      writeFileSync(scratch, html);
      const context = fragment ? ["--fragment", fragment] : [];
      const ours = nomhtml([
        "tree",
        "--format",
        "test",
        "--encoding",
        "utf-8",
        ...context,
        scratch,
      ]);
      // oxlint-disable-next-line no-await-in-loop -- one page answers one case at a time
      const theirs = await page.evaluate(dump, { html, fragment });
      console.log(ours === theirs ? "same:" : "differs:", JSON.stringify(html), ...context);
      if (ours !== theirs) console.log(`nomhtml:\n${ours}Chromium:\n${theirs}`);
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}
