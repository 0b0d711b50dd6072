// Copying a citation, and following one.

import { copy, made } from "./dom.js";

document.addEventListener("click", ({ target }) => {
  const anchor = target.closest(".anchor");
  const citation = anchor ? `${anchor.closest("[data-document]").dataset.document}#${anchor.id}` : target.dataset.citation;
  if (!citation) return;
  const carrier = document.body.appendChild(made("span", {}, citation));
  copy(carrier, `Copied ${citation}`);
  carrier.remove();
});

// The server never sees the anchor of the address that was asked for.
for (const link of document.querySelectorAll("[data-keeps-anchor]")) link.hash = location.hash;
