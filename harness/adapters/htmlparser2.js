// htmlparser2's events, for `nomhtml-diff check --against-command`. Run `npm install` here first.
//
// Its `Parser` adds and drops tags to keep them balanced. The two methods below see each tag as
// it was written, before that happens.

import { Parser } from "htmlparser2";
import { json, serve, startTag } from "./protocol.js";

// It knows of SVG and MathML, and hands on a doctype, an instruction, CR and NUL as they are written.
const INTRODUCTION = {
  name: "htmlparser2",
  modes: "browser",
  gaps: [
    "doctype-parts",
    "instructions",
    "line-ends",
    "nul",
    "duplicate-attributes",
    "self-closing",
  ],
};

await serve(INTRODUCTION, (chunks) => {
  const source = chunks.join("");
  /** @type {string[]} */
  const events = [];
  /** @type {{ name: string, value: string }[]} */
  let attributes = [];
  let written = "";
  /** @type {(start: number, end: number) => string} */
  const nameAt = (start, end) =>
    source.slice(start, end).replace(/[A-Z]/g, (it) => it.toLowerCase());

  class Recorder extends Parser {
    /** @type {Parser["onopentagname"]} */
    onopentagname(start, end) {
      [written, attributes] = [nameAt(start, end), []];
      super.onopentagname(start, end);
    }
    /** @type {Parser["onclosetag"]} */
    onclosetag(start, end) {
      events.push(json({ type: "end_tag", name: nameAt(start, end) }));
      super.onclosetag(start, end);
    }
  }
  const parser = new Recorder({
    onattribute: (name, value) => attributes.push({ name, value }),
    onopentag: (_name, _all, isImplied) =>
      isImplied || events.push(startTag(written, attributes, false)),
    ontext: (data) => events.push(json({ type: "text", data })),
    oncomment: (data) => events.push(json({ type: "comment", data })),
    onprocessinginstruction: () => events.push(json({ type: "doctype" })),
  });
  for (const chunk of chunks) parser.write(chunk);
  parser.end();
  return `[${events.join()}]`;
});
