// Saving a letter as a file, and drafting it again.

import { call } from "./api.js";
import { byId, made, toast } from "./dom.js";
import { bodyOf } from "./forms.js";
import { refresh } from "./redraw.js";

async function save(button) {
  const fields = bodyOf(button.form);
  const body = Object.fromEntries(button.dataset.with.split(" ").map((name) => [name, fields[name]]));
  const response = await call("POST", button.dataset.saves, body);
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''").at(-1));
  made("a", { href: URL.createObjectURL(await response.blob()), download: name }).click();
}

async function redraft() {
  const letter = byId("letter");
  letter.value = letter.value; // from now on it ignores the server's text
  await refresh("main");
  if (!letter.isConnected) return;
  byId("drafted-at").value = letter.dataset.draftedAt;
  letter.focus();
  letter.select();
  // Unlike setting its value, this can be undone.
  document.execCommand(letter.defaultValue ? "insertText" : "delete", false, withFormMentioned(letter.defaultValue));
  toast("This is the draft for the case as it is now. Ctrl-Z brings back the last one.");
}

function withFormMentioned(text) {
  const picker = byId("carried");
  if (!picker) return text;
  const paragraph = `\n\n${picker.dataset.sentence}`;
  const without = text.replace(paragraph, "");
  return picker.value === "none" ? without : without.replace(/\n\n\d+\. /, (first) => paragraph + first);
}

document.addEventListener("change", ({ target }) => {
  if (target.id === "carried") byId("letter").value = withFormMentioned(byId("letter").value);
});

document.addEventListener("click", async ({ target }) => {
  const work = target.dataset.saves ? save(target) : target.id === "redraft" ? redraft() : null;
  if (!work) return;
  const refusal = byId("refusal");
  refusal.textContent = await work.then(() => "", (error) => error.message);
});
