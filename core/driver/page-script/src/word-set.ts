// Long lists of names, written compactly.

export const setOf = (words: string) => new Set(words.split(" "));
