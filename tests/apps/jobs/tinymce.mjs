import {
  button,
  click,
  css,
  fill,
  hover,
  keys,
  open,
  press,
  role,
  submit,
  text,
  textbox,
  type,
} from "../steps.mjs";

const start = open("/", { shows: ["Our oak chairs ship on Fridays", "6 words"] });
const menu = (name) => role("menuitem", new RegExp(`^${name}`));
const kept = (length) => `Draft kept: ${length} characters`;
const EURO = /euro sign|€/;
const draft = (holds, answer = true) => [{ stored: "draft", holds }, answer];

export const jobs = [
  {
    name: "write",
    steps: [
      start,
      click(role("iframe", undefined, { css: "iframe" })),
      press("Control+a"),
      keys("Autumn sale", {
        shows: ["Autumn sale", "2 words", kept(18)],
        state: draft("<p>Autumn sale</p>"),
      }),
      click(button(/^Block/), { shows: ["Heading 2"] }),
      click(role("menuitemcheckbox", "Heading 2"), {
        shows: ["Block Heading 2", kept(20)],
        state: draft("<h2>Autumn sale</h2>"),
      }),
      press("Enter", { shows: [kept(34)] }),
      click(button("Bullet list"), { shows: [kept(47)], state: draft("<ul>") }),
      keys("Half price", {
        shows: ["4 words", kept(51)],
        state: draft("<li>Half price</li>"),
      }),
      press("Control+a"),
      click(button("Italic"), {
        shows: [kept(97)],
        state: draft("<em>Autumn sale</em>"),
      }),
      click(button("Undo"), { shows: [kept(51)], state: draft("<em>", false) }),
      click(button("Publish"), {
        expires: [/Article published|Notifications|Close|^- img$/],
        shows: ["Article published"],
        state: [{ stored: "published", holds: "<h2>Autumn sale" }, true],
      }),
    ],
  },
  {
    name: "insert",
    steps: [
      start,
      click(button("Insert/edit link"), { shows: ["Insert/Edit Link", "URL"] }),
      fill(role("combobox", "URL"), "/catalogue", { shows: ["/catalogue"] }),
      fill(textbox("Text to display"), "Catalogue: ", { shows: ["Catalogue:"] }),
      click(button("Save"), {
        shows: ["Catalogue:", kept(73)],
        gone: ["Text to display"],
        state: draft("catalogue"),
      }),
      click(button("Special character"), { shows: [EURO] }),
      type(textbox("Search"), "yen", { gone: [EURO] }),
      click(text("yen sign", { css: '.tox-collection__item[aria-label="yen sign"]' }), {
        shows: ["¥", kept(78)],
        state: draft("&yen;"),
      }),
      click(menu("Table"), { shows: ["Table properties"] }),
      hover(role("menuitem", "Table", { after: "Publish" }), { shows: ["0x0"] }),
      click(text("2 columns, 2 rows", { css: '[aria-label="2 columns, 2 rows"]' }), {
        shows: ["Delete table", kept(336)],
        state: draft("<table"),
      }),
    ],
  },
  {
    name: "revise",
    steps: [
      start,
      click(button("Find and replace"), { shows: ["Find and Replace"] }),
      submit(textbox("Find"), "teak", { shows: ["Could not find the specified string"] }),
      submit(textbox("Find"), "oak", { gone: ["Could not find the specified string"] }),
      fill(textbox("Replace with"), "solid walnut", { shows: ["solid walnut"] }),
      click(button("Replace all"), { shows: ["solid walnut chairs"] }),
      click(button("Close"), {
        shows: [kept(47)],
        gone: ["Replace with"],
        state: draft("walnut"),
      }),
      click(button("Source code"), { shows: ["<p>Our solid walnut chairs"] }),
      fill(css(".tox-dialog textarea"), "<h2>Closed today</h2>", { shows: ["Closed today"] }),
      click(button("Save"), {
        shows: ["Closed today", "2 words", kept(21)],
        gone: ["Source Code"],
        state: draft("<h2>Closed today</h2>"),
      }),
      click(menu("Tools"), { shows: ["Word count"] }),
      click(menu("Word count"), { shows: ["Characters (no spaces)", "11"] }),
      press("Escape", { gone: ["Characters (no spaces)"] }),
    ],
  },
];
