// Records of actions as Markdown.

const COLUMNS = ["Tool", "Application", "Actions", "Whole", "Flagged", "Missed", "Errors"];
const MORE_COLUMNS = ["False flags", "Last change to result: median", "95th percentile"];

/** The counts and times of some records. A false flag is counted beside its verdict. */
export function summary(records) {
  const count = (fits) => records.filter(fits).length;
  const verdicts = ["whole", "flagged", "miss", "error"].map((verdict) => [
    verdict,
    count((record) => record.verdict === verdict),
  ]);
  const lags = records.flatMap(({ lagMs }) => lagMs ?? []).sort((a, b) => a - b);
  const percentile = (share) => lags[Math.ceil(share * lags.length) - 1];
  return {
    actions: records.length,
    ...Object.fromEntries(verdicts),
    notReached: count((record) => record.notReached),
    falseFlags: count((record) => record.falseFlag),
    medianMs: percentile(0.5),
    p95Ms: percentile(0.95),
  };
}

/** The score of each tool, then the actions with a known fault, unless `countAll` scores those too. */
export function report(records, { countAll = false } = {}) {
  const apart = countAll ? [] : records.filter((record) => record.fault);
  const scored = records.filter((record) => !apart.includes(record));
  const rows = groups(scored, ({ tool }) => tool).flatMap(([tool, own]) => [
    ...groups(own, ({ application }) => application).map(([name, some]) => row(tool, name, some)),
    row(`**${tool}**`, "**All**", own),
  ]);
  const score = table([...COLUMNS, ...MORE_COLUMNS], rows);
  return apart.length ? `${score}\n\nListed apart:\n\n${faultTable(apart)}` : score;
}

function row(tool, application, records) {
  const { actions, whole, flagged, miss, error, notReached, falseFlags, medianMs, p95Ms } =
    summary(records);
  const share = (count) => (count ? `${count} (${((100 * count) / actions).toFixed(1)}%)` : "0");
  const time = (ms) => (ms === undefined ? "" : `${ms} ms`);
  const errors = notReached ? `${error}, ${notReached} not reached` : error;
  const counts = [share(whole), share(flagged), share(miss), errors, share(falseFlags)];
  return [tool, application, actions, ...counts, time(medianMs), time(p95Ms)];
}

function faultTable(records) {
  const tools = groups(records, ({ tool }) => tool).map(([tool]) => tool);
  const actions = groups(records, ({ application, job, step }) => `${application}/${job}/${step}`);
  const rows = actions.map(([, tries]) => {
    const [{ application, action, fault }] = tries;
    const verdicts = tools.map((tool) => tries.find((each) => each.tool === tool)?.verdict ?? "");
    return [application, `\`${action}\``, fault, ...verdicts];
  });
  return table(["Application", "Action", "Fault", ...tools], rows);
}

function groups(records, keyOf) {
  const keys = [...new Set(records.map(keyOf))];
  return keys.map((key) => [key, records.filter((record) => keyOf(record) === key)]);
}

function table(head, rows) {
  const line = (cells) =>
    `| ${cells.map((cell) => `${cell}`.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(head), `|${"---|".repeat(head.length)}`, ...rows.map(line)].join("\n");
}
