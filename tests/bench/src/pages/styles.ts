// The generated pages' style sheet: what their controls need, and the bulk of a site's rules.

export const THEMES = 24;

const BASE = `
body { margin: 0; font: 14px/20px system-ui, sans-serif; color: #1c2330 }
header { display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: center; padding: 12px 24px }
main { max-width: 960px; padding: 0 24px }
table { border-collapse: collapse }
th, td { padding: 2px 8px; text-align: left }
nav { display: flex; gap: 16px }
.menu { position: relative; padding: 4px 8px }
.menu > ul { display: none; position: absolute; top: 100%; width: 160px; margin: 0; background: white }
.menu:hover > ul { display: block }
.pounds, body.imperial .kilos { display: none }
body.imperial .pounds { display: inline }
`;

/** As on a real site, some of the rules match nothing on the page. */
function theme(number: number): string {
  const [card, colour] = [`.theme-${number}`, `hsl(${number * 15} 50% 35%)`];
  return `
${card} { margin: 12px 0; padding: 8px 12px; border-left: 3px solid ${colour} }
${card} > h3 { margin: 0; color: ${colour} }
${card} h3 + p { margin-top: 4px }
${card} p ~ ul { padding-left: 20px }
${card} a { color: ${colour}; text-decoration: none }
${card} a:hover { text-decoration: underline }
${card} li + li { margin-top: 2px }
${card} tbody tr:nth-child(even) { background: #f4f6f9 }
${card} tbody tr:hover td { background: #e6eefb }
${card} .actions { display: flex; gap: 8px }
${card} .actions button { cursor: pointer }
${card} .actions button:focus-visible { outline: 2px solid ${colour} }
${card}:has(input:checked) { background: #fdf3d0 }
${card} .badge { text-transform: uppercase; font-size: 11px }
${card}.collapsed .actions { display: none }
${card} .required::after { content: " *" }`;
}

export const STYLES = BASE + Array.from({ length: THEMES }, (_, it) => theme(it)).join("");
