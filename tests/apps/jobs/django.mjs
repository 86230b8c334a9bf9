import {
  button,
  CHECKED,
  click,
  fill,
  link,
  open,
  press,
  role,
  select,
  submit,
  textbox,
  type,
} from "../steps.mjs";

const PRODUCTS = "/admin/shop/product/";
const count = (where) => `select count(*) from shop_product where ${where}`;
const logIn = (path, shows) => [
  open(path, { shows: ["Username", "Log in"] }),
  fill(textbox("Username:"), "clerk", { shows: ["clerk"] }),
  submit(textbox("Password:"), "open-sesame", {
    shows,
    state: ["select count(*) from django_session", 1],
  }),
];

export const jobs = [
  {
    name: "browse",
    steps: [
      open("/admin/", { shows: ["Username", "Log in"] }),
      fill(textbox("Username:"), "clerk", { shows: ["clerk"] }),
      submit(textbox("Password:"), "guess", { shows: ["Please enter the correct username"] }),
      submit(textbox("Password:"), "open-sesame", { shows: ["Site administration"] }),
      click(link("Products"), { shows: ["Ash bench", "40 products"] }),
      click(link("2"), { shows: ["Maple chair"], gone: ["Ash bench"] }),
      click(link("Price"), { shows: ["Ash bench", "Pine shelf"], ordered: true }),
      click(link("Retired"), { shows: ["6 products"], gone: ["Ash bench"] }),
      submit(textbox("Search"), "ash", { shows: ["1 result", "Ash shelf"] }),
      fill(role("searchbox", "Filter navigation items"), "suppl", { gone: ["Groups"] }),
      click(link("Suppliers"), { shows: ["6 suppliers", "Turku Works"] }),
      click(button("Log out"), {
        shows: ["Logged out"],
        state: ["select count(*) from django_session", 0],
      }),
    ],
  },
  {
    name: "add",
    steps: [
      ...logIn(`${PRODUCTS}add/`, ["Add product"]),
      fill(textbox("Name:"), "Teak table", { shows: ["Teak table"] }),
      click(button("Save"), {
        shows: ["Please correct the errors below", "This field is required"],
      }),
      fill(role("spinbutton", "Price:"), "340", { shows: ["340"] }),
      select(role("combobox", "Status:"), "Retired", { shows: ["Retired"] }),
      click({ css: ".select2-selection" }, { shows: ["Bergen Works", "Turku Works"] }),
      type(
        role("searchbox", undefined, {
          after: "Save and continue editing",
          css: ".select2-search__field",
        }),
        "por",
        { shows: ["por"], gone: ["Bergen Works"] },
      ),
      press("Enter", { shows: ["Porto Works"] }),
      click(button("Save"), {
        shows: ["was added successfully", "41 products"],
        state: [count("name = 'Teak table' and status = 'retired' and supplier_id = 5"), 1],
      }),
    ],
  },
  {
    name: "change",
    steps: [
      ...logIn(PRODUCTS, ["40 products"]),
      click(link("Birch desk"), { shows: ["Change product", "Birch desk"] }),
      fill(role("spinbutton", "Price:"), "415", { shows: ["415"] }),
      click(button("Save and continue editing"), {
        shows: ["was changed successfully"],
        state: [count("price = 415"), 1],
      }),
      click(link("History"), { shows: ["Changed Price"] }),
      click(link("Products"), { shows: ["Select product to change", "415"] }),
      click(role("checkbox", /Ash chair/), { shows: ["1 of 15 selected", CHECKED] }),
      select(role("combobox", "Action:"), "Delete selected products", {
        shows: ["Delete selected products"],
      }),
      click(button("Go"), { shows: ["Are you sure", "Ash chair"] }),
      click(button(/^Yes, I/i), {
        shows: ["Successfully deleted 1 product", "39 products"],
        state: [count("1"), 39],
      }),
    ],
  },
];
