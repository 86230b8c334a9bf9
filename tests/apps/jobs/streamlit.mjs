import {
  button,
  CHECKED,
  click,
  css,
  fill,
  open,
  press,
  role,
  submit,
  text,
  textbox,
  type,
} from "../steps.mjs";

const start = open("/", { shows: ["Dashboard", "245 units", "Turku"] });
// These inputs are hidden under their labels, which is what a person clicks.
const label = (name) => css(`label:has(input[aria-label="${name}"])`);
const view = (index) => css(`[role=radiogroup] label:has(input[value="${index}"])`);
const question = textbox("Your question");

export const jobs = [
  {
    name: "dashboard",
    // The combo box clears what it told screen readers, some seconds later.
    expires: [/^- log\b/],
    steps: [
      start,
      click(role("combobox", /Region/), { shows: ["South", "West"] }),
      click(role("option", "South"), { shows: ["335 units", "Porto"], state: ["region", "South"] }),
      submit(textbox("Town"), "o", {
        shows: ["305 units"],
        gone: ["Bari"],
        state: ["towns", ["Porto", "Lyon"]],
      }),
      submit(textbox("Town"), "r", { shows: ["240 units", "Bari"] }),
      press("Tab"),
      press("ArrowRight", { shows: ["210 units"], gone: ["Bari"], state: ["least", 50] }),
      click(label("Largest first"), { shows: [CHECKED] }),
      click(role("tab", "Notes"), { shows: ["Figures for South are provisional"] }),
      click(text(/Method$/, { css: "summary" }), { shows: ["Returns are subtracted"] }),
      click(button("Build report"), { shows: ["Report ready for 1 towns"] }),
      fill(role("slider", /^Least sales/), "250", {
        shows: [/\b0 units/],
        state: ["least", 250],
        fault: "range that commits on release",
      }),
    ],
  },
  {
    name: "orders",
    expires: [/Order placed|Notifications|alertdialog|Close$|"Close"|^- list(item)?:/],
    steps: [
      start,
      click(view(1), { shows: ["Customer", "Open orders: none"] }),
      click(button("Place order"), { shows: ["A customer is needed"] }),
      fill(textbox("Customer"), "Fjord Cafe", { shows: ["Fjord Cafe"] }),
      fill(role("spinbutton", "Quantity"), "12", { shows: ["12"] }),
      click(label("Express"), { shows: [CHECKED] }),
      click(button("Place order"), {
        shows: ["Order placed", "12 for Fjord Cafe by express"],
        state: ["orders", ["12 for Fjord Cafe by express"]],
      }),
      click(button("Import"), { shows: ["Imported 10 rows"] }),
      click(button("Clear orders"), { shows: ["Clear all orders?", "Yes, clear"] }),
      click(button("Yes, clear"), { shows: ["Open orders: none"], state: ["orders", []] }),
    ],
  },
  {
    name: "chat",
    steps: [
      start,
      click(view(2), { shows: ["Ask about sales", "Your question"] }),
      fill(question, "oak chairs", { shows: ["oak chairs"] }),
      press("Enter", {
        shows: ["You asked about oak chairs", "10 matching records"],
        state: ["messages", 2],
      }),
      type(question, "late deliveries", { shows: ["late deliveries"] }),
      click(button(/^Send/), { shows: ["15 matching records"], state: ["messages", 4] }),
      submit(question, "returns", { shows: ["7 matching records"], state: ["messages", 6] }),
      click(button("New chat"), {
        shows: ["Ask about sales"],
        gone: ["matching records"],
        state: ["messages", 0],
      }),
      click(button("Main menu"), { shows: ["Print"] }),
      press("Escape", { gone: ["Print"] }),
      click(view(0), { shows: ["245 units"] }),
    ],
  },
];
