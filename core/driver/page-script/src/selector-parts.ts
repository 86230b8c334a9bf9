// Splits a selector, as the browser writes it out, into its compounds and their parts.

const NAME = String.raw`(?:\\[\da-f]{1,6} ?|\\.|[\w\u0080-\uffff-])+`;
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const TOKEN = new RegExp(
  String.raw`(?:::?|[.#])?${NAME}\(?|\[(?:${QUOTED}|\\.|[^\]])*\]| ?[>+~,] ?|[ *)]`,
  "isy",
);
/** An argument that is no selector, up to its end or to the selector that follows `of`. */
const PLAIN_ARGUMENT = new RegExp(String.raw`(?:${QUOTED}|\\.|[^()])*?(?: of |(?=\)))`, "sy");
const TAKES_SELECTORS = /^::?(?:is|where|not|has|-webkit-any|host|host-context|slotted|cue)\($/;

/** A tag, a class, an id, an attribute, a pseudo-class or a pseudo-element. */
export interface Part {
  /** Without its arguments, such as `.open`, `[hidden]` or `:not`. */
  name: string;
  text: string;
  /** The selectors among its arguments. */
  inner: Compound[][];
}

/** What one element must be. */
export interface Compound {
  /** How it stands to the compound before it: a space, `>`, `+` or `~`. */
  combinator: string;
  parts: Part[];
}

/** Each selector of a list. Throws at what it doesn't know, such as a namespace. */
export function parseSelectors(source: string): Compound[][] {
  let at = 0;
  const take = (pattern: RegExp) => {
    pattern.lastIndex = at;
    const token = pattern.exec(source)?.[0];
    if (token === undefined) throw new SyntaxError(`can't read the selector ${source}`);
    at += token.length;
    return token;
  };
  const list = (): Compound[][] => {
    let compound: Compound = { combinator: " ", parts: [] };
    const selectors = [[compound]];
    while (at < source.length) {
      const start = at;
      const token = take(TOKEN);
      if (token === ")") break;
      if (/^[ >+~,]/.test(token)) {
        compound = { combinator: token.trim() || " ", parts: [] };
        if (compound.combinator === ",") selectors.push([]);
        selectors.at(-1)?.push(compound);
      } else if (token[0] === ":" && token.endsWith("(")) {
        if (!TAKES_SELECTORS.test(token)) take(PLAIN_ARGUMENT);
        const inner = list().filter((it) => it.at(-1)?.parts.length);
        compound.parts.push({ name: token.slice(0, -1), text: source.slice(start, at), inner });
      } else {
        compound.parts.push({ name: token, text: token, inner: [] });
      }
    }
    return selectors;
  };
  return list();
}
