// zone.js replaces timers, promises and listeners, as it does in every Angular application.

import "zone.js";

const { Zone } = window;
const main = document.querySelector("main");
main.innerHTML = "<button>Search</button><p>Nothing yet</p>";
window.state = [];

Zone.current.fork({ name: "application" }).run(() => {
  setInterval(() => {
    document.title = "Open";
  }, 50);
  main.firstChild.addEventListener("click", () => {
    setTimeout(
      (word) => {
        window.state.push(Zone.current.name);
        fetch("/answer.txt").then(() => {
          window.state.push(Zone.current.name);
          setTimeout(() => main.lastChild.replaceChildren(`Found ${word}`), 150);
        });
      },
      300,
      "Oslo",
    );
  });
});
