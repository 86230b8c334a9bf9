// Keeps a page from going to an address that only another application opens, such as `tel:`. The
// browser would ask first, in a prompt that no protocol call closes and that blocks all input.

/** The schemes that the browser opens itself. They mirror `OWN_SCHEMES` in `prompts.rs`. */
const OWN_SCHEMES =
  /^(https?|wss?|file|about|blob|data|javascript|filesystem|view-source|devtools|chrome[\w-]*):/;

/** Listens to `navigate`. The core hears of the attempt from the browser, and reports it. */
export function refuseOtherApplication(event: Event) {
  if (!OWN_SCHEMES.test((event as NavigateEvent).destination.url)) event.preventDefault();
}
