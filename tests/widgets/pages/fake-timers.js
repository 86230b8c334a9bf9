// A page whose test has stopped its clock.

import { install } from "@sinonjs/fake-timers";

const main = document.querySelector("main");
main.innerHTML = "<button>Start</button><p>Waiting</p>";
main.firstChild.onclick = () => setTimeout(() => main.lastChild.append(" rang"), 500);
window.clock = install();
