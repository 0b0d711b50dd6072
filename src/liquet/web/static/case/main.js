// The case page's keys and buttons.

import { $, byId, toast } from "../dom.js";
import { onKey } from "../keys.js";
import { changeFact } from "./actions.js";
import { cancel, openEditor } from "./editor.js";
import { factsOf, focus, rowOf } from "./rows.js";
import { allDone, awaitScreening, inTurn, isBusy, redraw } from "./server.js";
import { isUnsaved, onUpdate, state, update } from "./state.js";

const KEYS = { a: "accept", e: "edit", g: "take-suggestion", n: "clear", s: "supersede", z: "revert" };
const complain = (error) => error.status === 409 || toast(error.message); // a conflict has a place of its own

function act(action) {
  const { fact } = state;
  const isOffered = () => rowOf(fact) && $(`[data-act=${action}]`, rowOf(fact));
  if (action === "drop") return inTurn(() => redraw({})).then(() => focus(byId(state.row)), complain);
  if (!rowOf(fact)) return toast("First choose a fact or a condition, with j and k.");
  if (action === "edit") return openEditor();
  if (factsOf(byId(state.row)).length > 1) return toast("This rests on several facts. Choose one under Facts.");
  if (action === "take-suggestion" && $("[data-act=carry-over]", rowOf(fact))) return act("carry-over");
  if (action === "take-suggestion" && !$(".likely", rowOf(fact))) return toast("This fact has no suggestion to take.");
  if (isOffered() || (action === "revert" && isBusy())) changeFact(fact, action, () => isOffered() && {}).catch(complain);
}

onKey((key, { repeat }) => {
  if (KEYS[key] && !repeat) act(KEYS[key]);
  else if (key === "Escape" && state.isEditing) cancel();
  else if (key === "Escape" && Object.keys(state.supposed).length) act("drop");
  else if (key === "Escape") update({ conflict: "" });
  return KEYS[key];
});

document.addEventListener("click", (event) => {
  const [button, link] = [event.target.closest("[data-act]"), event.target.closest("a[href]")];
  if (button) act(button.dataset.act);
  if (link && isBusy() && byId("panel").dataset.state !== "queued") {
    event.preventDefault(); // a refusal of the last change must be seen before the page is left
    allDone().then(() => location.assign(link.href), () => {});
  }
});

addEventListener("beforeunload", (event) => {
  if (Object.keys(state.drafts).some(isUnsaved)) event.preventDefault();
});

onUpdate(() => {
  const isToldElsewhere = state.isEditing && state.complaint === state.conflict;
  Object.assign(byId("conflict"), { textContent: state.conflict, hidden: !state.conflict || isToldElsewhere });
});

function start() {
  if (byId("panel").dataset.state !== "confirmed") focus($("#to-check .fact"));
}

document.addEventListener("redrawn", ({ detail: { hadFocus, wasQueued } }) => {
  if (document.activeElement !== document.body || $("dialog[open]")) return;
  if (wasQueued && !state.isEditing) start();
  else if (hadFocus) focus(byId(state.row));
});

update();
start();
if (byId("panel").dataset.state === "queued") awaitScreening();
