import {
  button,
  click,
  css,
  doubleClick,
  fill,
  open,
  press,
  role,
  scroll,
  submit,
  textbox,
  type,
} from "../steps.mjs";

const start = open("/", { shows: ["N1001", "N1010", "500"] });
const rows = (count) => ["grid.getDisplayedRowCount()", count];
const firstRow = (id) => ["grid.getDisplayedRowAtIndex(0).data.id", id];
const stored = (holds, answer = true) => [{ stored: "orders", holds }, answer];
const header = (name, id) =>
  role("columnheader", new RegExp(`^${name}`), { css: `.ag-header-cell[col-id=${id}]` });
const cell = (name, row, id) =>
  role("gridcell", name, { css: `[row-index="${row}"] [col-id=${id}]` });
const tick = (row) => css(`[row-index="${row}"] .ag-selection-checkbox input`);
const viewport = css(".ag-grid-viewport");
const search = textbox("Quick search");

export const jobs = [
  {
    name: "filter",
    steps: [
      start,
      fill(textbox("Product Filter Input"), "walnut", { shows: ["N1016", "62"], state: rows(62) }),
      type(textbox("Town Filter Input"), "porto", { shows: ["N1096", "N1152"], state: rows(9) }),
      fill(textbox("Product Filter Input"), "teak", { gone: ["N1096"], state: rows(0) }),
      click(button("Reset filters"), { shows: ["N1001", "500"], state: rows(500) }),
      fill(search, "walnut desk", { shows: ["N1048", "13"], state: rows(13) }),
      fill(search, "", { shows: ["N1002", "500"], state: rows(500) }),
      click(button("Open Filter Menu", { after: "Amount Filter Input" }), { shows: ["Equals"] }),
      click(role("combobox", "Filtering operator"), { shows: ["Greater than"] }),
      click(role("option", "Greater than"), { shows: ["Greater than"], gone: ["Less than"] }),
      fill(role("spinbutton", "Filter Value"), "590", {
        shows: ["N1063", "N1136"],
        state: rows(9),
      }),
      press("Escape", { gone: ["Filtering operator"] }),
    ],
  },
  {
    name: "edit",
    steps: [
      start,
      doubleClick(cell("Birch chair", 1, "product"), { shows: ["Input Editor"] }),
      submit(textbox("Input Editor"), "Teak table", {
        shows: ["Teak table", "Saved N1002"],
        state: stored("Teak table"),
      }),
      doubleClick(cell("374", 2, "amount"), { shows: ["Input Editor"] }),
      fill(role("spinbutton", "Input Editor"), "640", { shows: ["640"] }),
      press("Enter", { shows: ["Saved N1003"], state: stored('"amount":640') }),
      click(tick(3), { shows: ["1 selected"] }),
      click(tick(4), { shows: ["2 selected"] }),
      click(button("Delete selected"), {
        shows: ["Deleted 2", "498", "N1012"],
        gone: ["N1004"],
        state: stored("N1005", false),
      }),
      click(button("Next Page"), { shows: ["N1013", "N1022"], gone: ["N1001"] }),
      click(button("Last Page"), { shows: ["N1500"], gone: ["N1013"] }),
      click(role("combobox", /^Page Size/), { shows: [/option "5"/] }),
      click(role("option", "5"), { state: ["grid.paginationGetPageSize()", 5], shows: ["100"] }),
    ],
  },
  {
    name: "sort",
    steps: [
      start,
      click(header("Amount", "amount"), {
        shows: ["N1074", "N1147"],
        gone: ["N1002"],
        state: firstRow("N1001"),
      }),
      click(header("Amount", "amount"), {
        shows: ["N1428", "N1355"],
        gone: ["N1074"],
        state: firstRow("N1428"),
      }),
      open("/?endless", { shows: ["N1001", "N1010"] }),
      scroll(viewport, 1200, { shows: ["N1035"] }),
      scroll(viewport, 1200, { shows: ["N1065"] }),
      click(header("Amount", "amount"), { shows: ["N1074"], state: firstRow("N1001") }),
      open("/", { shows: ["N1001", "N1010"] }),
      fill(search, "walnut porto", { shows: ["N1096"], state: rows(9) }),
      click(header("Amount", "amount"), {
        shows: [/N1488.*N1040|N1040[^\n]* moved/s],
      }),
    ],
  },
];
