// Runs in Chromium. It defines `trees`, which parses cases and gives each tree in the form of the
// html5lib tests. The documents belong to no window, so they load nothing and run no script.

const NAMESPACES = new Map([
  ["svg", "http://www.w3.org/2000/svg"],
  ["math", "http://www.w3.org/1998/Math/MathML"],
  ["xlink", "http://www.w3.org/1999/xlink"],
  ["xml", "http://www.w3.org/XML/1998/namespace"],
  ["xmlns", "http://www.w3.org/2000/xmlns/"],
]);
/** @type {Map<string | null, string>} */
const PREFIXES = new Map([...NAMESPACES].map(([prefix, address]) => [address, `${prefix} `]));
const parser = new DOMParser();
const owner = parser.parseFromString("<!doctype html>", "text/html");

/**
 * A form's controls, and a document's images, hide its properties that have their names.
 * @param {object} prototype
 * @param {string} property
 * @returns {(node: Node) => any}
 */
function getter(prototype, property) {
  const get = /** @type {() => any} */ (Object.getOwnPropertyDescriptor(prototype, property)?.get);
  return (node) => get.call(node);
}
const firstChild = getter(Node.prototype, "firstChild");
const nextSibling = getter(Node.prototype, "nextSibling");
const attributes = getter(Element.prototype, "attributes");

/** @type {(node: Element | Attr) => string} */
const qualified = (node) => (PREFIXES.get(node.namespaceURI) ?? "") + node.localName;

/** @type {(node: Node) => string} */
function label(node) {
  if (node instanceof Text) return `"${node.data}"`;
  if (node instanceof Comment) return `<!-- ${node.data} -->`;
  if (node instanceof ProcessingInstruction) return `<?${node.target} ${node.data}?>`;
  const { name, publicId, systemId } = /** @type {DocumentType} */ (node);
  return `<!DOCTYPE ${name}${publicId || systemId ? ` "${publicId}" "${systemId}"` : ""}>`;
}

/** @type {(parent: Node, margin: string) => string} */
function below(parent, margin) {
  let lines = "";
  for (let node = firstChild(parent); node; node = nextSibling(node)) {
    if (!(node instanceof Element)) {
      lines += `${margin}${label(node)}\n`;
      continue;
    }
    const inner = `${margin}  `;
    lines += `${margin}<${qualified(node)}>\n`;
    if (node.hasAttributes()) {
      const pairs = [...attributes(node)].map((it) => [qualified(it), it.value]);
      for (const [name, value] of pairs.toSorted((a, b) => (a[0] < b[0] ? -1 : 1))) {
        lines += `${inner}${name}="${value}"\n`;
      }
    }
    if (node instanceof HTMLTemplateElement) {
      lines += `${inner}content\n${below(node.content, `${inner}  `)}`;
    }
    lines += below(node, inner);
  }
  return lines;
}

/** @type {(html: string, context: string | null) => Node} */
function parse(html, context) {
  if (context === null) return parser.parseFromString(html, "text/html");
  const [first, local] = context.split(" ");
  const element = local
    ? owner.createElementNS(NAMESPACES.get(first) ?? null, local)
    : owner.createElement(first);
  element.innerHTML = html;
  return element instanceof HTMLTemplateElement ? element.content : element;
}

/** @type {(cases: [string, string | null][]) => string[]} */
const trees = (cases) => cases.map(([html, context]) => below(parse(html, context), "| "));
Object.assign(globalThis, { trees });
