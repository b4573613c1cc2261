// parse5's trees, for `nomhtml-diff check --against-command`. Run `npm install` here first.

import { defaultTreeAdapter, html, parse, parseFragment } from "parse5";
import { json, serve } from "./protocol.js";

/** @import { DefaultTreeAdapterTypes as Tree } from "parse5" */

const INTRODUCTION = {
  name: "parse5-tree",
  answers: "tree",
  fragments: true,
  gaps: ["instructions", "chunks"],
};
const OPTIONS = { scriptingEnabled: false };
const NAMESPACES = new Map([
  ["svg", html.NS.SVG],
  ["math", html.NS.MATHML],
]);

/** @type {(node: Tree.ChildNode, margin: string) => string} */
function dump(node, margin) {
  if ("value" in node) return `${margin}"${node.value}"\n`;
  if ("data" in node) return `${margin}<!-- ${node.data} -->\n`;
  if ("publicId" in node) {
    const ids = node.publicId || node.systemId ? ` "${node.publicId}" "${node.systemId}"` : "";
    return `${margin}<!DOCTYPE ${node.name}${ids}>\n`;
  }
  const [prefix] = [...NAMESPACES].find(([, address]) => address === node.namespaceURI) ?? [];
  const attributes = node.attrs
    .map((it) => [it.namespace ? `${it.prefix || it.name} ${it.name}` : it.name, it.value])
    .toSorted((a, b) => (a[0] < b[0] ? -1 : 1))
    .map(([name, value]) => `${margin}  ${name}="${value}"\n`);
  const inside =
    "content" in node
      ? `${margin}  content\n${below(node.content, `${margin}    `)}`
      : below(node, `${margin}  `);
  return `${margin}<${prefix ? `${prefix} ` : ""}${node.tagName}>\n${attributes.join("")}${inside}`;
}

/** @type {(parent: Tree.ParentNode, margin: string) => string} */
const below = (parent, margin) => parent.childNodes.map((node) => dump(node, margin)).join("");

await serve(INTRODUCTION, (chunks, fragment) => {
  if (!fragment) return json(below(parse(chunks.join(""), OPTIONS), "| "));
  const [first, local] = fragment.split(" ");
  const namespace = (local && NAMESPACES.get(first)) || html.NS.HTML;
  const context = defaultTreeAdapter.createElement(local ?? first, namespace, []);
  return json(below(parseFragment(context, chunks.join(""), OPTIONS), "| "));
});
