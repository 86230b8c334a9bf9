// Draws the report from its data. Every string becomes a text node, and none is ever parsed.

/**
 * @typedef {import("../../../bindings-node/js/generated/types.js").TrialVerdict} Stored
 * @typedef {Required<Stored> & {outcomeSuccess: boolean | null}} Verdict
 * @typedef {{source: string, moment: string, text: string}} Observation
 * @typedef {{moment: string, taker: string, source: string | null}} Picture
 * @typedef {{action: string, reasoning: string | null, observations: Observation[],
 *   pictures: Picture[]}} Step
 * @typedef {{step: number, source: string, text: string}} Chunk
 * @typedef {{verdict: Verdict, task: string, answer?: string, steps: Step[], chunks: Chunk[]}} Run
 * @typedef {import("../../../bindings-node/js/generated/types.js").SuiteSummary} Suite
 * @typedef {Node | string | false | null | undefined} Child
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {{totals: any, labels: Record<string, boolean> | null, runs: Run[]}} */
const { totals, labels, runs } = JSON.parse(byId("data").textContent ?? "");

/** @param {string} name A tag and its classes, as `p.faint`. @param {Child[]} children */
function make(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {Run} run */
function resultOf({ verdict }) {
  if (verdict.status === "ungraded") return "ungraded";
  return verdict.outcomeSuccess === null ? "undecided" : verdict.outcomeSuccess ? "pass" : "fail";
}

/** @param {Run} run */
function mistakeOf({ verdict: { id, outcomeSuccess } }) {
  if (outcomeSuccess === null || labels?.[id] !== !outcomeSuccess) return "";
  return outcomeSuccess ? "false positive" : "false negative";
}

/** @param {Run} run */
const badges = (run) => [
  make(`span.badge.${resultOf(run)}`, resultOf(run)),
  mistakeOf(run) && make("span.badge.undecided", mistakeOf(run)),
];

/** @param {number | null} share */
const percent = (share) => (share === null ? "n/a" : `${Math.round(share * 1000) / 10}%`);

/** @param {string} name @param {string | number} value */
const figure = (name, value, tone = "plain") =>
  make("div.figure", make(`b.${tone}`, String(value)), make("span.faint", name));

function drawTotals() {
  const { labels: agreement, comparison, changed } = totals;
  const { interval } = totals;
  const basis = interval
    ? `95% interval ${percent(interval.low)} to ${percent(interval.high)}`
    : `of ${totals.passed + totals.failed} decided`;
  const measures = { precision: "precision", recall: "recall", f1: "F1", kappa: "kappa" };
  const parts = [
    make(
      "div.figures",
      figure(`pass rate, ${basis}`, percent(totals.passRate)),
      figure("passed", totals.passed, "pass"),
      figure("failed", totals.failed, "fail"),
      figure("undecided", totals.undecided, "undecided"),
      figure("ungraded", totals.ungraded, "ungraded"),
      figure("judge calls", totals.judgeCalls),
    ),
    agreement &&
      make(
        "div.figures",
        figure(`labels compared, ${agreement.excluded} left out`, agreement.compared),
        figure("false positives", agreement.falsePositives),
        figure("false negatives", agreement.falseNegatives),
        ...Object.entries(measures).map(([key, name]) =>
          figure(name, agreement[key]?.toFixed(3) ?? "n/a"),
        ),
      ),
    comparison &&
      make(
        "div.figures",
        figure("pairs compared", comparison.pairs),
        figure(`${comparison.measure} only before`, comparison.onlyBefore),
        figure(`${comparison.measure} only now`, comparison.onlyAfter),
        figure("McNemar's exact p", comparison.pValue.toFixed(4)),
        ...Object.entries(changed).map(([stamp, ids]) => figure(`${stamp} changed`, ids.length)),
      ),
  ];
  byId("totals").append(...parts.filter(Boolean));
}

/** A suite's further totals, and its grid of tasks and trials. @param {Suite} suite */
function drawSuite({ byAttempts = [], byTask = [], flaky = [], ...spreads }) {
  const { steps, durationMs, charactersRead } = spreads;
  const most = byAttempts.length > 1 ? byAttempts.at(-1) : undefined;
  /** @param {number | undefined} value */
  const number = (value) => value?.toLocaleString("en", { maximumFractionDigits: 1 }) ?? "n/a";
  const figures = make(
    "div.figures",
    most && figure(`pass@${most.k}: any trial passes`, percent(most.anyPass ?? null)),
    most && figure(`pass^${most.k}: all pass`, percent(most.allPass ?? null)),
    figure("flaky tasks", flaky.length),
    figure("steps, median", number(steps?.median)),
    figure("seconds, median", number(durationMs ? (durationMs.median ?? 0) / 1000 : undefined)),
    figure("characters read, median", number(charactersRead?.median)),
  );
  /** @type {Map<string | undefined, Run[]>} */
  const trials = new Map(byTask.map((task) => [task.taskId, []]));
  for (const run of runs) trials.get(run.verdict.taskId)?.push(run);
  const tasks = byTask.map(({ taskId = "", passed, decided }) => [
    make("span", taskId, flaky.includes(taskId) && make("span.faint", " flaky")),
    make("span.trials", ...(trials.get(taskId) ?? []).map(drawCell)),
    `${passed} of ${decided}`,
    make("span.faint", trials.get(taskId)?.find((run) => run.task)?.task),
  ]);
  const grid = make("div.grid", table(["Task", "Trials", "Passed", "Instruction"], tasks));
  byId("totals").append(figures, grid);
}

/** One trial in the grid. @param {Run} run */
function drawCell(run) {
  const [result, { id, taskId, trial }] = [resultOf(run), run.verdict];
  const cell = make(`a.${result}`, { pass: "✓", fail: "✗", undecided: "?", ungraded: "–" }[result]);
  cell.setAttribute("href", `#${encodeURIComponent(id)}`);
  cell.title = cell.ariaLabel = `${taskId}, trial ${trial}: ${result}`;
  cell.onclick = () => byId("run").scrollIntoView();
  return cell;
}

/**
 * Splits `text` around each of `values`, which `wrap` dresses. `12` isn't found inside `312`.
 * @param {string} text @param {string[]} values
 * @param {(found: string) => Child} wrap @param {(rest: string) => Child[]} between
 */
function around(text, values, wrap, between = (rest) => [rest]) {
  const longestFirst = values.filter((value) => value.trim()).sort((a, b) => b.length - a.length);
  if (!longestFirst.length) return between(text);
  const patterns = longestFirst.map((value) => {
    const literal = value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
    const before = /^\w/.test(value) ? "(?<!\\w|\\d[.,])" : "";
    return before + literal + (/\w$/.test(value) ? "(?!\\w|[.,]\\d)" : "");
  });
  const parts = text.split(new RegExp(`(${patterns.join("|")})`, "i"));
  return parts.flatMap((part, index) => (index % 2 ? [wrap(part)] : between(part)));
}

/** `text` with its anchors marked and its quotes underlined. @param {Run} run @param {string} text */
function highlighted(run, text, quotes = /** @type {string[]} */ ([])) {
  const found = run.verdict.anchors.filter((anchor) => anchor.found);
  const values = found.flatMap((anchor) => [anchor.value ?? "", ...(anchor.spellings ?? [])]);
  /** @param {string} part */
  const marked = (part) => around(part, values, (value) => make("mark", value));
  return around(text, quotes, (quote) => make("span.quoted", ...marked(quote)), marked);
}

/** @param {string} title @param {Child[]} parts */
const section = (title, ...parts) =>
  parts.some(Boolean) && make("section", make("h3", title), ...parts);

/** @param {string[]} headings @param {Child[][]} rows */
const table = (headings, rows) =>
  rows.length > 0 &&
  make(
    "table",
    make("tr", ...headings.map((heading) => make("th", heading))),
    ...rows.map((row) => make("tr", ...row.map((cell) => make("td", cell)))),
  );

/** @param {boolean | null | undefined} holds @param {string} yes @param {string} no */
const mark = (holds, yes, no) =>
  typeof holds === "boolean"
    ? make(holds ? "span.pass" : "span.fail", holds ? `✓ ${yes}` : `✗ ${no}`)
    : make("span.undecided", "? unknown");

/** @param {Run} run @param {Chunk} chunk @param {number} index */
function drawChunk(run, chunk, index) {
  const cited = run.verdict.citations.filter((it) => it.verified && it.chunk === index);
  const quotes = cited.map((citation) => citation.quote ?? "");
  const text = make("pre", ...highlighted(run, chunk.text, quotes));
  const heading = `Step ${chunk.step}, ${chunk.source}${cited.length ? ", cited" : ""}`;
  const details = make("details", make("summary", heading), text);
  details.toggleAttribute("open", cited.length > 0 || text.querySelector("mark") !== null);
  return details;
}

/** @param {Picture} picture @param {number} step */
function drawPicture({ moment, taker, source }, step) {
  const caption = `${moment} step ${step}, taken by the ${taker}`;
  if (!source) return make("p.faint", `A screenshot ${caption} is not in this report.`);
  const image = Object.assign(new Image(), { src: source, alt: `Screenshot ${caption}` });
  const button = make("button", image);
  button.onclick = () => button.classList.toggle("large");
  return make("figure", button, make("figcaption", caption));
}

/** @param {Run} run @param {Step} step @param {number} index */
function drawStep(run, step, index) {
  const seen = step.observations.map(({ source, moment, text }) => {
    if (source === "url") return make("p.faint", `${moment}: ${text}`);
    const body = make(source === "error" ? "pre.fail" : "pre", ...highlighted(run, text));
    const isShort = source !== "page" && text.length < 600;
    return isShort ? body : make("details", make("summary", `The ${source}, ${moment}`), body);
  });
  const claim = step.reasoning && make("pre", step.reasoning);
  return make(
    "div.step",
    make("b", `Step ${index}`),
    step.action ? make("code", step.action) : make("span.faint", "a look at the page"),
    run.verdict.firstPointOfFailure?.stepIndex === index &&
      make(
        "p.fail",
        `First point of failure. ${run.verdict.firstPointOfFailure.description ?? ""}`,
      ),
    claim && make("details", make("summary", "What the agent said (a claim)"), claim),
    ...seen,
    ...step.pictures.map((picture) => drawPicture(picture, index)),
  );
}

/** @param {Run} run */
function drawRun(run) {
  const { verdict } = run;
  const facts = [
    verdict.outcome,
    typeof verdict.processScore === "number" && `process score ${percent(verdict.processScore)}`,
    verdict.failureClass && `whose failure: ${verdict.failureClass}`,
    run.steps.length > 0 && `ending: ${verdict.execution.terminationReason?.replace("_", " ")}`,
    verdict.effort &&
      `${verdict.effort.steps} steps in ${(verdict.effort.durationMs ?? 0) / 1000} s`,
    verdict.health.judge && `judge: ${verdict.health.judge}`,
  ];
  const notes = [
    ...verdict.findings.map((it) => [it.description, it.suggestedAction].join(" ")),
    ...(verdict.execution.issues ?? []),
    verdict.health.lastError,
    verdict.error?.hint,
  ];
  const checks = verdict.checks.map((it) => [
    mark(it.passed, "holds", "fails"),
    make("span", make("span.faint", `${it.kind} `), it.subject),
    it.detail,
  ]);
  const criteria = verdict.perCriterion.map((it) => [
    it.conditionMet === false ? "not counted" : `${it.earnedPoints ?? "–"} of ${it.maxPoints}`,
    it.criterion,
    it.explanation,
  ]);
  const anchors = verdict.anchors.map((it) => [
    mark(it.found, "seen", "not seen"),
    it.value,
    it.steps?.join(", "),
  ]);
  const citations = verdict.citations.map((it) => [
    mark(it.verified, "verified", "not found"),
    make("span", ...highlighted(run, it.quote ?? "")),
    String(it.step ?? ""),
  ]);
  return make(
    "article",
    make("h2", ...badges(run), verdict.id),
    make("p.faint", facts.filter(Boolean).join(" · ")),
    make("p.prose", verdict.explanation),
    section("Task", run.task && make("p.prose", run.task)),
    section("Answer (a claim)", run.answer && make("p.prose", ...highlighted(run, run.answer))),
    section("Checks", table(["Result", "Check", "Detail"], checks)),
    section("Criteria", table(["Points", "Criterion", "Why"], criteria)),
    section("Values in the answer", table(["On a page", "Value", "Steps"], anchors)),
    section("Citations", table(["In the run", "Quote", "Step"], citations)),
    section("Notes", ...notes.map((note) => note && make("p", note))),
    section("Evidence", ...run.chunks.map((chunk, index) => drawChunk(run, chunk, index))),
    section("Steps", ...run.steps.map((step, index) => drawStep(run, step, index))),
  );
}

const rows = runs.map((run) => {
  const link = make("a", ...badges(run), run.verdict.id, make("div.faint", run.task));
  link.setAttribute("href", `#${encodeURIComponent(run.verdict.id)}`);
  const words = `${run.verdict.id}\n${run.task}\n${run.verdict.explanation}`.toLowerCase();
  return { run, link, words, item: make("li", link), kinds: [resultOf(run), mistakeOf(run)] };
});

function filter() {
  const [query, kind] = [byId("search").value.trim().toLowerCase(), byId("result").value];
  for (const { item, words, kinds } of rows) {
    item.hidden = !words.includes(query) || (kind !== "all" && !kinds.includes(kind));
  }
  byId("shown").textContent =
    `${rows.filter((row) => !row.item.hidden).length} of ${rows.length} shown`;
}

function select() {
  const chosen = rows.find((row) => row.link.getAttribute("href") === location.hash) ?? rows[0];
  for (const row of rows) row.link.ariaCurrent = row === chosen ? "true" : null;
  byId("run").replaceChildren(chosen ? drawRun(chosen.run) : "There are no runs.");
  if (byId("run").getBoundingClientRect().top < 0) byId("run").scrollIntoView();
}

drawTotals();
if (totals.byTask) drawSuite(totals);
for (const row of rows) byId("runs").append(row.item);
byId("result").append(new Option(`Every result (${rows.length})`, "all"));
for (const kind of ["pass", "fail", "undecided", "ungraded", "false positive", "false negative"]) {
  const count = rows.filter((row) => row.kinds.includes(kind)).length;
  if (count) byId("result").append(new Option(`${kind} (${count})`, kind));
}
byId("search").oninput = filter;
byId("result").onchange = filter;
window.onhashchange = select;
filter();
select();
