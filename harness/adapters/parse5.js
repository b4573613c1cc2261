// parse5's tokenizer, for `nomhtml-diff check --against-command`. Run `npm install` here first.
//
// Reads one case a line, and prints its events as one line.

import { Tokenizer, TokenizerMode } from "parse5";
import { json, serve, startTag } from "./protocol.js";

/** @import { Token } from "parse5" */

const INTRODUCTION = { name: "parse5", gaps: ["instructions"] };

const MODES = new Map([
  ["script", TokenizerMode.SCRIPT_DATA],
  ["title", TokenizerMode.RCDATA],
  ["textarea", TokenizerMode.RCDATA],
  ["style", TokenizerMode.RAWTEXT],
  ["xmp", TokenizerMode.RAWTEXT],
  ["iframe", TokenizerMode.RAWTEXT],
  ["noembed", TokenizerMode.RAWTEXT],
  ["noframes", TokenizerMode.RAWTEXT],
  ["plaintext", TokenizerMode.PLAINTEXT],
]);

/**
 * @param {string[]} chunks
 * @returns {string} a JSON array of events
 */
function tokenize(chunks) {
  /** @type {string[]} */
  const events = [];
  /** @param {Token.CharacterToken} token */
  const onText = ({ chars }) => events.push(json({ type: "text", data: chars }));
  const tokenizer = new Tokenizer(
    {},
    {
      onStartTag(tag) {
        events.push(startTag(tag.tagName, tag.attrs, tag.selfClosing));
        tokenizer.state = MODES.get(tag.tagName) ?? TokenizerMode.DATA;
      },
      onEndTag: ({ tagName }) => events.push(json({ type: "end_tag", name: tagName })),
      onComment: ({ data }) => events.push(json({ type: "comment", data })),
      onDoctype({ name, publicId, systemId, forceQuirks }) {
        const ids = { public_id: publicId, system_id: systemId };
        events.push(json({ type: "doctype", name, ...ids, force_quirks: forceQuirks }));
      },
      onCharacter: onText,
      onNullCharacter: onText,
      onWhitespaceCharacter: onText,
      onEof() {},
    },
  );
  for (const chunk of chunks) tokenizer.write(chunk, false);
  tokenizer.write("", true);
  return `[${events.join()}]`;
}

await serve(INTRODUCTION, tokenize);
