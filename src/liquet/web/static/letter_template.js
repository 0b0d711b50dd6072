// A template's preview, and its mistakes, as it is typed.

import { answerTo } from "./api.js";
import { $, $$, byId } from "./dom.js";

const form = byId("wording");
let pause;

async function preview() {
  const text = form.elements.text.value;
  const answer = await answerTo("POST", "/api/v1/letter-template-preview", { text }).catch((error) => error);
  if (text !== form.elements.text.value) return;
  $(".error", form).textContent = answer.message ?? "";
  for (const each of answer.previews ? $$(".preview") : []) each.textContent = answer.previews[each.dataset.outcome];
}

form.addEventListener("input", () => {
  clearTimeout(pause);
  pause = setTimeout(preview, 400);
});

byId("previewed").addEventListener("change", ({ target }) => {
  for (const each of $$(".preview")) each.hidden = each.dataset.outcome !== target.value;
});
