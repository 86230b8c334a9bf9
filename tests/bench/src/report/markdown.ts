// Numbers and tables as they are written in the docs.

export function number(value: number): string {
  const digits = value < 10 && value % 1 ? 1 : 0;
  return value.toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

export function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  return [line(head), `|${"---|".repeat(head.length)}`, ...rows.map(line)].join("\n");
}

/** A table under a heading, or nothing if it has no rows. */
export function section(title: string, head: string[], rows: string[][]): string {
  return rows.length > 0 ? `## ${title}\n\n${table(head, rows)}` : "";
}

export function paragraphs(all: string[]): string {
  return all.filter(Boolean).join("\n\n");
}
