// The headline measures as an SVG of bars.

import { type Figures, type Results, rowsOf } from "../results.js";
import { FLOOR } from "../surfaces/index.js";
import { number } from "./markdown.js";

const [PANEL, LABELS, BAR, ROW] = [440, 140, 220, 19];

type Panel = [title: string, task: string, figure: (figures: Figures) => number | undefined];

const ms = (figures: Figures) => figures.ms?.median;
const PANELS: Panel[] = [
  ["Click and see the effect, small page (ms)", "click and see, small page", ms],
  ["Click and see the effect, large page (ms)", "click and see, large page", ms],
  [
    "Tokens to see that click, small page",
    "click and see, small page",
    (figures) => figures.tokens,
  ],
  [
    "Tokens in the large page, without link addresses",
    "large page",
    (figures) => figures.tokensWithoutAddresses,
  ],
  ["First complete read of the large page (ms)", "large page", ms],
  ["Cold start to first snapshot (ms)", "cold start to first snapshot", ms],
  ["Re-render 500 rows and see (ms)", "a re-render of 500 rows", ms],
  ["Round trips to click and see", "click and see", (figures) => figures.trips],
];

export function chart(results: Results): string {
  const tasks = rowsOf(results);
  const panels = PANELS.filter(([, task]) => task in tasks).map(([title, task, figure]) => {
    const tools = Object.entries(tasks[task]).filter(([name]) => name !== FLOOR);
    const bars = tools.map(([name, figures]) => ({ name, value: figure(figures) ?? Number.NaN }));
    return { title, bars: bars.filter((bar) => bar.value >= 0).sort((a, b) => a.value - b.value) };
  });
  const height = 44 + ROW * Math.max(0, ...panels.map(({ bars }) => bars.length));
  const drawn = panels.map(({ title, bars }, index) => {
    const longest = Math.max(1, ...bars.map((bar) => bar.value));
    const rows = bars.map(({ name, value }, place) => {
      const [y, width] = [34 + place * ROW, Math.max(1, Math.round((value / longest) * BAR))];
      const fill = name.startsWith("tabhand") ? "#1565c0" : "#a9b1bd";
      return `<text x="${LABELS - 6}" y="${y + 11}" text-anchor="end">${name}</text>
<rect x="${LABELS}" y="${y}" width="${width}" height="14" fill="${fill}"/>
<text x="${LABELS + width + 5}" y="${y + 11}">${number(value)}</text>`;
    });
    return `<g transform="translate(${(index % 2) * PANEL} ${(index >> 1) * height})">
<text x="12" y="22" font-weight="bold" font-size="13">${title}</text>
${rows.join("\n")}
</g>`;
  });
  const size = `width="${2 * PANEL}" height="${Math.ceil(panels.length / 2) * height}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12" fill="#1c2330">
<title>tabhand against its peers. Shorter is better.</title>
<rect ${size} fill="white"/>
${drawn.join("\n")}
</svg>
`;
}
