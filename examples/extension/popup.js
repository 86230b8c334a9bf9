// Sends the chosen command to the service worker, and shows its answer.

const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const output = /** @type {HTMLElement} */ (document.querySelector("pre"));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const command = /** @type {HTMLButtonElement} */ (event.submitter).value;
  const { selector, value } = Object.fromEntries(new FormData(form));
  const params = { click: { selector }, fill: { selector, value } }[command];
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  const answer = await chrome.runtime.sendMessage({ tabId: tab?.id, command, params });
  output.textContent = answer.text ?? `${answer.error}\n${answer.hint}`;
});
