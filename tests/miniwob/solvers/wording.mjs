// Taking an instruction apart.

/** What it has in double quotes. */
export function quoted(task) {
  return [...task.matchAll(/"([^"]*)"/g)].map(([, words]) => words);
}

/** Its ordinals, such as "3rd", counted from 0. */
export function places(task) {
  return [...task.matchAll(/\b(\d+)(?:st|nd|rd|th)\b/g)].map(([, number]) => number - 1);
}

export function numbers(text) {
  return (text.match(/-?\d+(?:\.\d+)?/g) ?? []).map(Number);
}
