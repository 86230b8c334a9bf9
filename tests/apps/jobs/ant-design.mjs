import {
  button,
  CHECKED,
  click,
  fill,
  hover,
  open,
  press,
  role,
  select,
  submit,
  textbox,
  type,
} from "../steps.mjs";

const start = open("/", { shows: ["N1001", "40 orders"] });
const stored = (key, holds, answer = true) => [{ stored: key, holds }, answer];
const search = textbox("Search");
const amount = role("columnheader", /^Amount/, { css: "th.ant-table-column-has-sorters" });
const option = (name) => role("generic", name, { css: `.ant-select-item-option[title="${name}"]` });

export const jobs = [
  {
    name: "browse",
    steps: [
      open("/?log-in", { shows: ["User", "Log in"] }),
      click(button("Log in"), { shows: ["'user' is required", "'password' is required"] }),
      fill(textbox("User"), "clerk", { shows: ["clerk"], gone: ["'user' is required"] }),
      submit(textbox("Password"), "guess", { shows: ["Wrong user or password"] }),
      submit(textbox("Password"), "open-sesame", { shows: ["N1001", "40 orders"] }),
      click(amount, { shows: ["N1012", "N1023"], ordered: true, gone: ["N1003"] }),
      click(role("listitem", "5", { css: ".ant-pagination-item-5" }), {
        shows: ["N1019", "N1030"],
        ordered: true,
        gone: ["N1012"],
      }),
      click(button("filter"), { shows: ["Reset", "Umea"] }),
      click(role("menuitem", "Porto"), { shows: [CHECKED] }),
      click(button("OK"), { shows: ["6 orders", "N1012"] }),
    ],
  },
  {
    name: "search",
    steps: [
      start,
      fill(search, "walnut", { shows: ["5 orders", "N1040"] }),
      type(search, " desk", { shows: ["1 orders"], gone: ["N1040"] }),
      fill(search, "", { shows: ["40 orders"] }),
    ],
  },
  {
    name: "edit",
    expires: [/Order (saved|deleted)|check-circle/],
    steps: [
      start,
      click(button("Details", { after: "N1003" }), { shows: ["Order details", "Night freight"] }),
      click(button("Close"), { gone: ["Night freight"] }),
      click(button("Edit", { after: "N1002" }), { shows: ["Edit order", "Birch chair"] }),
      fill(textbox("Product"), "", { shows: ["'product' is required"] }),
      fill(textbox("Product"), "Teak table", {
        shows: ["Teak table"],
        gone: ["'product' is required"],
      }),
      fill(role("spinbutton", "Amount"), "640", { shows: ["640"] }),
      click(button("Save"), {
        shows: ["Order saved", "Teak table", "640"],
        gone: ["Edit order"],
        state: stored("orders", '"Teak table","town":"Cork","amount":640'),
      }),
      click(button("Edit", { after: "N1004" }), { shows: ["Edit order", "Elm shelf"] }),
      press("Escape", { gone: ["Edit order"] }),
      click(button("Delete", { after: "N1005" }), { shows: ["Delete N1005?"] }),
      click(button("OK"), {
        shows: ["Order deleted", "39 orders"],
        state: stored("orders", "N1005", false),
      }),
    ],
  },
  {
    name: "settings",
    expires: [/Settings saved|check-circle|close|^- alert:$/i],
    steps: [
      start,
      click(role("tab", "Settings"), { shows: ["Depot", "Save settings"] }),
      type(role("combobox", "Depot"), "por", { shows: ["Porto depot"] }),
      click(option("Porto depot"), { shows: ["Porto depot"] }),
      type(role("combobox", "Shelf"), "147", { shows: ["Shelf 147"] }),
      press("Enter", { shows: ["Shelf 147"] }),
      click(role("switch", "Reminders"), { shows: ["Sent every Monday"] }),
      press("Tab"),
      press("End", { shows: ["100"] }),
      click(button(/Terms$/), { shows: ["Payment is due in 30 days"] }),
      hover(button("Save settings"), { shows: ["Applies to new orders"] }),
      click(button("Save settings"), {
        shows: ["Settings saved"],
        state: stored(
          "settings",
          '"Porto depot","shelf":"Shelf 147","reminders":true,"discount":100',
        ),
      }),
      select(role("combobox", "Shelf"), "Shelf 60", {
        shows: ["Shelf 60"],
        fault: "select among virtual options",
      }),
    ],
  },
];
