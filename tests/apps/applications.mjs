// Every application: its jobs, and `start(place)`, which gives a fresh one as `{ url, ask, close }`.
// `ask(question, page)` reads the application's own state.

import * as agGrid from "./jobs/ag-grid.mjs";
import * as antDesign from "./jobs/ant-design.mjs";
import * as django from "./jobs/django.mjs";
import * as jupyterlab from "./jobs/jupyterlab.mjs";
import * as monaco from "./jobs/monaco.mjs";
import * as streamlit from "./jobs/streamlit.mjs";
import * as tinymce from "./jobs/tinymce.mjs";
import { startPages } from "./servers/pages.mjs";
import { startDjango, startJupyter, startStreamlit } from "./servers/python.mjs";

const ALL = [
  { name: "django", start: startDjango, ...django },
  { name: "jupyterlab", start: startJupyter, ...jupyterlab },
  { name: "streamlit", start: startStreamlit, ...streamlit },
  { name: "ant-design", start: () => startPages("ant-design.jsx"), ...antDesign },
  { name: "ag-grid", start: () => startPages("ag-grid.js"), ...agGrid },
  { name: "monaco", start: () => startPages("monaco.js"), ...monaco },
  { name: "tinymce", start: () => startPages("tinymce.js"), ...tinymce },
];

export const APPLICATIONS = Object.fromEntries(ALL.map((each) => [each.name, each]));
