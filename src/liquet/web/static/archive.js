// Copying a citation, and not losing a checked text.

import { $, copy } from "./desk.js";

document.addEventListener("click", ({ target }) => {
  const anchor = target.closest(".anchor");
  const citation = anchor ? `${anchor.closest("[data-document]").dataset.document}#${anchor.id}` : target.dataset.citation;
  if (!citation) return;
  const carrier = document.body.appendChild(Object.assign(document.createElement("span"), { textContent: citation }));
  copy(carrier, `Copied ${citation}`);
  carrier.remove();
});

const guarded = $("[data-guarded]");
let isSent = false;
guarded?.form.addEventListener("submit", () => (isSent = true));
guarded?.form.addEventListener("refused", () => (isSent = false));
addEventListener("beforeunload", (event) => {
  if (guarded && !isSent && guarded.value !== guarded.defaultValue) event.preventDefault();
});
