// Lists of names, as files and as comparisons. A list maps a subject, such as a command, to words.
//
// In a file, a line is `SUBJECT, SUBJECT -> WORD WORD`. An input that must be given ends in `!`,
// and a key that a result may lack ends in `?`. Losing either mark breaks nobody.

export function parse(text) {
  const list = {};
  for (const line of text.trim().split(/\n(?! )/)) {
    const [subjects, words] = line.replaceAll(/\n +/g, " ").split(" ->");
    for (const subject of subjects.split(", ")) {
      list[subject] = [...(list[subject] ?? []), ...(words.match(/\S+/g) ?? [])];
    }
  }
  return list;
}

/** Each way in which `current` would break a program that was written against `released`. */
export function breaks(released, current) {
  return Object.entries(released).flatMap(([subject, before]) => {
    const now = current[subject];
    if (!now) return [`${subject} is gone`];
    const lost = before.filter((it) => !now.includes(it) && !now.includes(it.replace(/[!?]$/, "")));
    const demanded = now.filter((it) => it.endsWith("!") && !before.includes(it));
    return [
      ...lost.map((word) => `${subject} lost ${word}`),
      ...demanded.map((word) => `${subject} now requires ${word}`),
    ];
  });
}
