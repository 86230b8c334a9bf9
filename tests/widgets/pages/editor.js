// Quill, which keeps a model of its own and rewrites the DOM to match.

import Quill from "quill";
import "quill/dist/quill.snow.css";

const box = document.querySelector("main").appendChild(document.createElement("div"));
box.innerHTML = "<p>Draft</p><ul><li>one</li><li>two</li></ul><p>End</p>";
const quill = new Quill(box, { theme: "snow" });
Object.defineProperty(window, "state", { get: () => quill.getContents().ops });
