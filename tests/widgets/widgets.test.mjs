// Widgets from npm. Each test asserts on the application's own state.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, open, role, state } from "./stage.mjs";

const refused = (call, code = "not_actionable") => assert.rejects(call, { code });

test("a controlled React form takes every kind of field", async () => {
  await open("form");
  await browser.fill(role("textbox", "name"), "");
  assert.equal((await state()).form.name, "");
  await browser.type("Zoë 字", { selector: role("textbox", "name") });
  assert.match(
    (await browser.fill(role("textbox", "phone"), "5551234999")).text,
    /holds "555-1234"/,
  );
  assert.match((await browser.fill(role("textbox", "locked"), "mine")).text, /holds "fixed"/);
  await browser.fill(role("Date", "born"), "1990-02-03");
  await browser.fill(role("slider", "seats"), "7");
  await browser.select(role("combobox", "plan"), "Firm");
  await browser.check(role("checkbox", "news"));
  // Leaving this field adds a warning, which moves the button from under the pointer.
  await browser.fill(role("textbox", "email"), "zoe@example.com");
  const { text } = await browser.click(role("button", "Send"));
  assert.match(text, /Is that address right\?/);
  assert.deepEqual((await state()).sent, {
    name: "Zoë 字",
    email: "zoe@example.com",
    phone: "555-1234",
    plan: "Firm",
    born: "1990-02-03",
    seats: "7",
    news: true,
    locked: "fixed",
  });
});

test("Radix's modal shuts the page off, and its select reaches a far option", async () => {
  await open("booking");
  assert.match((await browser.click("text=Choose a room")).text, /dialog "Rooms"/);
  assert.doesNotMatch((await browser.snapshot()).text, /Pay/);
  await refused(browser.click("#pay"));
  const [{ ref }] = (await browser.snapshot(role("combobox", "Room"))).nodes;
  await refused(browser.select(ref, "Room 2"));
  await assert.rejects(browser.select(ref, "Attic"), { message: /Room 1/, hint: /open now/ });
  await browser.select(ref, "Room 55");
  await browser.click(role("button", "Done"));
  await browser.click("#pay");
  const { room, paid } = await state();
  assert.deepEqual({ room, paid }, { room: "Room 55", paid: 1 });
});

test("react-select takes `select`, and typing", async () => {
  await open("booking");
  await browser.select(role("combobox", "Extras"), "Sauna");
  await browser.fill(role("combobox", "Extras"), "park", { pressEnter: true });
  assert.deepEqual((await state()).extras, ["Sauna", "Parking"]);
});

test("react-datepicker is driven by refs, and by text", async () => {
  await open("booking");
  const refIn = ({ text }, words) => text.match(new RegExp(`${words}[^"]*" (@e\\d+)`))[1];
  const january = await browser.click(role("textbox", "Day"));
  await browser.click(refIn(january, "Next Month"));
  await browser.click(refIn(await browser.snapshot(), "February 20th"));
  assert.equal((await state()).day, "Thu Feb 20 2031");
  await browser.fill(role("textbox", "Day"), "03/04/2032", { pressEnter: true });
  assert.equal((await state()).day, "Thu Mar 04 2032");
});

test("Shoelace's controls work through their shadow roots", async () => {
  await open("shoelace");
  await browser.fill(role("textbox", "Name"), "Ada");
  await browser.select(role("combobox", "Size"), "Large");
  await browser.select(role("combobox", "Toppings"), ["Ham", "Kale"]);
  await browser.press("Escape");
  await browser.check(role("radio", "Deep"));
  await browser.check(role("checkbox", "Gift"));
  await browser.check("sl-switch");
  await refused(browser.click("#off"));
  assert.match((await browser.click(role("button", "Order"))).text, /dialog "Sure\?"/);
  await browser.click(role("button", "Yes"));
  assert.deepEqual(await state(), {
    name: "Ada",
    size: "Large",
    tops: ["Ham", "Kale"],
    crust: "deep",
    gift: "on",
    rush: "on",
  });
});

test("Quill's model follows fill, chords and its toolbar", async () => {
  assert.match(await open("editor"), /textbox.* = "Draft/);
  await browser.fill(".ql-editor", "one\ntwo");
  await browser.press("Control+b");
  await browser.type("!");
  assert.deepEqual(await state(), [
    { insert: "one\ntwo" },
    { insert: "!", attributes: { bold: true } },
    { insert: "\n" },
  ]);
  await browser.fill(".ql-editor", "");
  assert.deepEqual(await state(), [{ insert: "\n" }]);
  await browser.click(role("button", "italic"));
  await browser.type("a");
  assert.deepEqual((await state())[0], { insert: "a", attributes: { italic: true } });
});

test("a virtual list shows new rows as it scrolls, and an old row's ref goes stale", async () => {
  const [, first] = (await open("lists")).match(/"Row 0" (@e\d+)/);
  const { text } = await browser.scroll("down", role("list", "Rows"), { by: 30000 });
  await browser.click(text.match(/"Row 1002" (@e\d+)/)[1]);
  await refused(browser.click(first), "stale_ref");
  assert.equal((await state()).picked, 1002);
});

test("dnd-kit and Sortable take a drag", async () => {
  await open("lists");
  await browser.drag(role("button", "Card"), role("region", "Done"));
  await browser.drag("text=Wash", "text=Fold");
  const { lane, order } = await state();
  assert.deepEqual({ lane, order }, { lane: "Done", order: ["Dry", "Fold", "Wash", "Wear"] });
});
