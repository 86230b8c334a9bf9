// The text of a CSS `content` value, and numbers as a list style writes them.

const CONTENT_PARTS =
  /(\w[\w-]*)\(((?:"(?:[^"\\]|\\.)*"|[^"])*?)\)|"((?:[^"\\]|\\.)*)"|[\w-]+|\//gs;
const COUNTER_ARGUMENTS = /^([^,]+)(?:, "((?:[^"\\]|\\.)*)")?(?:, (.+))?$/s;
const QUOTES: Record<string, string> = { "open-quote": "“", "close-quote": "”" };
const LATIN = "abcdefghijklmnopqrstuvwxyz";
const ALPHABETS: Record<string, string> = {
  alpha: LATIN,
  latin: LATIN,
  greek: "αβγδεζηθικλμνξοπρστυφχψω",
};
const BULLETS: Record<string, string> = { none: "", disc: "•", circle: "◦", square: "▪" };
const ROMAN = Object.entries({
  ...{ m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90 },
  ...{ l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 },
});

/**
 * The text that `content` draws, or its alternative text if it has any.
 * @param valuesOf The values of the counters of one name that are in scope, outermost first.
 */
export function contentText(content: string, valuesOf?: (name: string) => number[]) {
  let [text, alternative] = ["", false];
  for (const [part, call, inside, literal] of content.matchAll(CONTENT_PARTS)) {
    if (part === "/") {
      [text, alternative] = ["", true];
    } else if (call === "counter" || call === "counters") {
      const [, name = "", joint = "", style] = COUNTER_ARGUMENTS.exec(inside ?? "") ?? [];
      const values = (valuesOf?.(name) ?? []).slice(call === "counter" ? -1 : 0);
      text += values.map((value) => numeral(value, style)).join(unescaped(joint));
    } else {
      text += literal === undefined ? (QUOTES[part] ?? "") : unescaped(literal);
    }
  }
  return { text, alternative };
}

/** A style that isn't known here gives the number in decimal, as it does in CSS. */
export function numeral(value: number, style = "decimal"): string {
  if (Object.hasOwn(BULLETS, style)) return BULLETS[style] ?? "";
  if (style === "decimal-leading-zero") return String(value).padStart(2, "0");
  const [, height, system = ""] = /^(lower|upper)-(alpha|latin|greek|roman)$/.exec(style) ?? [];
  if (!height || value < 1 || (system === "roman" && value > 3999)) return String(value);
  const alphabet = ALPHABETS[system];
  let [text, left] = ["", value];
  if (alphabet) {
    for (; left > 0; left = Math.floor((left - 1) / alphabet.length)) {
      text = alphabet[(left - 1) % alphabet.length] + text;
    }
  } else {
    for (const [letters, worth] of ROMAN) for (; left >= worth; left -= worth) text += letters;
  }
  return height === "upper" ? text.toUpperCase() : text;
}

/** A CSS string or name without its escapes. */
export function unescaped(literal: string) {
  return literal.replace(/\\([0-9a-f]{1,6}) ?|\\(.)/gis, (_, hex, character) =>
    hex ? String.fromCodePoint(Number.parseInt(hex, 16)) : character,
  );
}
