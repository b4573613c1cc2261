// The protocol of `nomhtml-diff --against-command`, for the adapters that are written in JavaScript.

export const json = JSON.stringify;

/**
 * Reads one case a line, and prints its answer as one line.
 * @param {object} introduction
 * @param {(chunks: string[], fragment?: string) => string} answer gives JSON
 * @returns {Promise<void>}
 */
export async function serve(introduction, answer) {
  // Not `readline`, which also ends a line at U+2028 and U+2029.
  let unfinished = "";
  for await (const input of process.stdin.setEncoding("utf8")) {
    const lines = input.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop();
    for (const line of lines) {
      const { hello, chunks, fragment } = JSON.parse(line);
      try {
        console.log(hello ? json(introduction) : answer(chunks, fragment));
      } catch (error) {
        console.log(json({ error: String(error) }));
      }
    }
  }
}

/**
 * A start tag as JSON. It is written piece by piece, because an object would move names like "1"
 * to the front.
 * @param {string} tag
 * @param {{ name: string, value: string }[]} attributes
 * @param {boolean} selfClosing
 * @returns {string}
 */
export function startTag(tag, attributes, selfClosing) {
  const pairs = attributes.map(({ name, value }) => `${json(name)}:${json(value)}`).join();
  return `{"type":"start_tag","name":${json(tag)},"attrs":{${pairs}},"self_closing":${selfClosing}}`;
}
