// Shoelace's web components, whose controls are inside shadow roots.

import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace/dist/components/button/button.js";
import "@shoelace-style/shoelace/dist/components/checkbox/checkbox.js";
import "@shoelace-style/shoelace/dist/components/dialog/dialog.js";
import "@shoelace-style/shoelace/dist/components/input/input.js";
import "@shoelace-style/shoelace/dist/components/option/option.js";
import "@shoelace-style/shoelace/dist/components/radio/radio.js";
import "@shoelace-style/shoelace/dist/components/radio-group/radio-group.js";
import "@shoelace-style/shoelace/dist/components/select/select.js";
import "@shoelace-style/shoelace/dist/components/switch/switch.js";
import { serialize } from "@shoelace-style/shoelace/dist/utilities/form.js";

const options = (...names) =>
  names.map((it) => `<sl-option value=${it}>${it}</sl-option>`).join("");

document.querySelector("main").innerHTML = `
  <form>
    <sl-input name=name label=Name value=old></sl-input>
    <sl-select name=size label=Size>${options("Small", "Large")}</sl-select>
    <sl-select name=tops label=Toppings multiple value=Ham>${options("Ham", "Egg", "Kale")}</sl-select>
    <sl-radio-group name=crust label=Crust value=thin>
      <sl-radio value=thin>Thin</sl-radio><sl-radio value=deep>Deep</sl-radio>
    </sl-radio-group>
    <sl-checkbox name=gift>Gift</sl-checkbox>
    <sl-switch name=rush>Rush</sl-switch>
    <sl-button id=off disabled>Later</sl-button>
    <sl-button type=submit>Order</sl-button>
  </form>
  <sl-dialog label="Sure?"><sl-button slot=footer>Yes</sl-button></sl-dialog>`;

const [form, dialog] = document.querySelectorAll("form, sl-dialog");
form.addEventListener("submit", (event) => {
  event.preventDefault();
  dialog.show();
});
dialog.querySelector("sl-button").addEventListener("click", () => {
  window.state = serialize(form);
  dialog.hide();
});
