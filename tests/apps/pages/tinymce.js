// An article in TinyMCE, which is kept as a draft shortly after each edit, and can be published.

import { load, loadScript, save } from "./back-end.js";

document.querySelector("main").innerHTML = `
  <h1>Article</h1>
  <textarea></textarea>
  <p><button>Publish</button> <span role=status></span></p>`;
const $ = (selector) => document.querySelector(selector);

async function start() {
  $("textarea").value = await load("draft", "<p>Our oak chairs ship on Fridays.</p>");
  await loadScript("/tinymce/tinymce.min.js");
  const [editor] = await tinymce.init({
    selector: "textarea",
    license_key: "gpl",
    promotion: false,
    height: 480,
    plugins: "lists link table searchreplace wordcount code charmap",
    toolbar: "undo redo | blocks | bold italic | bullist numlist | link charmap searchreplace code",
  });

  let debounce;
  let kept = editor.getContent();
  async function keepDraft() {
    if (editor.getContent() === kept) return;
    kept = editor.getContent();
    await save("draft", kept);
    $("[role=status]").textContent = `Draft kept: ${kept.length} characters`;
  }
  editor.on("input change undo redo", () => {
    clearTimeout(debounce);
    debounce = setTimeout(keepDraft, 600);
  });

  $("main > p > button").onclick = async () => {
    editor.setProgressState(true);
    await save("published", editor.getContent());
    editor.setProgressState(false);
    editor.notificationManager.open({ text: "Article published", type: "success", timeout: 3000 });
  };
}

start();
