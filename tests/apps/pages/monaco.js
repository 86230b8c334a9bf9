// Three files in Monaco, with the problems that its workers find, the caret's place and saving.

import { load, loadScript, save } from "./back-end.js";

const FILES = {
  "config.json": '{"name":"shop","port":8000,"towns":["Bergen","Porto"]}',
  "total.ts": "const prices = [120, 210];\nconst total: string = prices.length;\n",
  "theme.css": "main {\n  color: navy;\n}\n",
};

document.querySelector("main").innerHTML = `
  <h1>Files</h1>
  <p>
    <span id=files></span> · <button id=format>Format</button>
    <button id=commands>Commands</button> <button id=save>Save</button>
  </p>
  <div id=editor style="height: 380px; border: 1px solid #ccc"></div>
  <p id=place></p>
  <p role=status></p>
  <h2>Problems</h2>
  <ul id=problems></ul>`;
const $ = (selector) => document.querySelector(selector);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

async function start() {
  await loadScript("/monaco-editor/min/vs/loader.js");
  window.require.config({ paths: { vs: `${location.origin}/monaco-editor/min/vs` } });
  await new Promise((done) => window.require(["vs/editor/editor.main"], done));
  const editor = monaco.editor.create($("#editor"), { model: null, minimap: { enabled: false } });
  window.editor = editor;
  const fileName = () => editor.getModel().uri.path.slice(1);

  function showPlace() {
    const { lineNumber, column } = editor.getPosition();
    const lines = editor.getModel().getLineCount();
    $("#place").textContent = `${fileName()}: line ${lineNumber} of ${lines}, column ${column}`;
  }

  function showProblems() {
    const markers = monaco.editor.getModelMarkers({ resource: editor.getModel().uri });
    const lines = markers.map((it) => `Line ${it.startLineNumber}: ${it.message}`);
    const items = lines.length ? lines : ["No problems"];
    $("#problems").replaceChildren(...items.map((textContent) => element("li", { textContent })));
  }

  async function openFile(name) {
    const uri = monaco.Uri.file(name);
    const known = monaco.editor.getModel(uri);
    editor.setModel(
      known ?? monaco.editor.createModel(await load(name, FILES[name]), undefined, uri),
    );
    editor.focus();
    showPlace();
    showProblems();
  }

  async function saveFile() {
    const name = fileName();
    $("[role=status]").textContent = "Saving";
    await save(name, editor.getValue());
    $("[role=status]").textContent = `Saved ${name}`;
  }

  editor.onDidChangeCursorPosition(showPlace);
  editor.onDidChangeModelContent(showPlace);
  monaco.editor.onDidChangeMarkers(showProblems);
  editor.addCommand(monaco.KeyMod.CtrlCmd | monaco.KeyCode.KeyS, saveFile);
  $("#save").onclick = saveFile;
  const runs = (action) => () => {
    editor.focus();
    editor.getAction(action).run();
  };
  $("#format").onclick = runs("editor.action.formatDocument");
  $("#commands").onclick = runs("editor.action.quickCommand");
  for (const name of Object.keys(FILES)) {
    $("#files").append(
      element("button", { textContent: name, onclick: () => openFile(name) }),
      " ",
    );
  }
  await openFile("config.json");
}

start();
