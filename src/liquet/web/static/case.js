// The case page: moving through the record, and changing it.

import { $, $$, call, onKey, parsed, toast } from "./desk.js";
import { onPick, paint, scrollTo } from "./dossier.js";

const editor = $("#editor");
const api = $("#panel").dataset.apiRoot;
let supposed = {};
let picked = null; // a place in the dossier, for the editor
let turn = 0; // which of the current row's quotes is shown
let busy = Promise.resolve();

const version = () => +$("#panel").dataset.version;
const byId = (id) => document.getElementById(id);
const factsOf = (row) => row?.dataset.facts?.split(" ").filter(Boolean) ?? [];
const placesIn = (row) => $$("[data-quote]", row).map((each) => JSON.parse(each.dataset.quote));
const placeOf = ({ source, start, end }) => ({ source, start, end });
const placesOf = (row) => (row ? (factsOf(row).length ? factsOf(row).map((name) => byId(`fact-${name}`)) : [row]).flatMap(placesIn) : []);

function mark() {
  const every = $$(".fact, .flag").flatMap((row) =>
    placesIn(row).map((place) => ({ ...place, kind: place.settled ? "settled" : "unsettled", row: row.id, label: $(".label", row)?.textContent })),
  );
  const places = placesOf($(".current"));
  const shown = places[turn % places.length];
  paint([...every, ...(shown ? [{ ...shown, kind: "shown" }] : []), ...(picked ? [{ ...picked, kind: "picked" }] : [])]);
  return shown;
}

function select(row, { again = false, scroll = true } = {}) {
  turn = again && row === $(".current") ? turn + 1 : row === $(".current") ? turn : 0;
  $(".current")?.classList.remove("current");
  row.classList.add("current");
  const shown = mark();
  if (shown && scroll) scrollTo(shown, "shown");
  row.scrollIntoView({ block: "nearest" });
}

function focus(row) {
  (row && ($("button", row) ?? row))?.focus();
}

async function redraw() {
  const fresh = parsed(await (await call("POST", `${location.pathname}/panel`, { facts: supposed })).text());
  const [old, panel] = [$("#panel"), $("#panel", fresh)];
  if (panel.dataset.state === "queued" || panel.dataset.files !== old.dataset.files) return location.reload();
  const [current, top] = [$(".current")?.id, old.scrollTop];
  for (const each of $$("details[open]", old)) fresh.getElementById(each.id)?.setAttribute("open", "");
  $("#head").replaceWith($("#head", fresh));
  old.replaceWith(panel);
  panel.scrollTop = top;
  if (current) byId(current)?.classList.add("current");
  mark();
}

function verdicts() {
  return new Map($$(".exemption summary").map((each) => [$("b", each).textContent, $(".badge", each).textContent.trim()]));
}

async function change(fact, action, body = {}) {
  const [before, from] = [verdicts(), $(".current")];
  const wasFirst = byId(`fact-${fact}`).closest("#to-check");
  try {
    await call("POST", `${api}/facts/${encodeURIComponent(fact)}/${action}`, { version: version(), ...body });
  } catch (error) {
    if (error.status === 409) await redraw();
    throw error;
  }
  supposed = {};
  closeEditor();
  await redraw();
  const moved = [...verdicts()].filter(([id, verdict]) => before.get(id) !== verdict);
  toast(["Saved.", ...moved.map(([id, verdict]) => `${id}: ${verdict}.`)].join(" "));
  focus(wasFirst ? ($("#to-check .fact") ?? $(".exemption summary")) : byId(from?.id));
}

// One change at a time, so that each carries the version that the last one gave.
function inTurn(work, complain = toast) {
  busy = busy.then(work).catch((error) => complain(error.message));
}

const complain = (message) => ($(".error", editor).textContent = message);

function chooseFact(name) {
  editor.elements.fact.value = name;
  $("#value").replaceChildren(byId(`value-${name}`).content.cloneNode(true));
}

function openEditor(name) {
  if (editor.hidden) editor.reset();
  editor.hidden = false;
  complain("");
  chooseFact(name);
}

function closeEditor() {
  editor.hidden = true;
  picked = null;
  mark();
}

async function suggest(words) {
  const { fact, value, quote } = editor.elements;
  const { values, ...found } = await (await call("POST", `${api}/facts/${encodeURIComponent(fact.value)}/suggest`, words)).json();
  picked = { source: found.source, start: found.start, end: found.end };
  quote.value = found.quote.replace(/\s+/g, " ");
  if (values.length === 1 && (!value.value || value.value === value.dataset.suggested)) value.value = value.dataset.suggested = values[0];
  complain("");
  mark();
}

function act(action) {
  const facts = factsOf($(".current"));
  if (action === "drop") {
    supposed = {};
    return inTurn(async () => (await redraw(), focus($(".current"))));
  }
  if (!facts.length) return toast("First choose a fact or a condition, with j and k.");
  if (action === "edit") {
    openEditor(facts[0]);
    const row = byId(`fact-${facts[0]}`);
    const leads = row.matches(".unclear, .conflicting") && editor.elements.quote ? placesIn(row) : [];
    if (leads.length && !picked) inTurn(() => suggest(placeOf(leads[turn % leads.length])), complain);
    return editor.elements.value.focus();
  }
  if (facts.length > 1) return toast("This rests on several facts. Choose one under Facts.");
  if ($(`[data-act=${action}]`, byId(`fact-${facts[0]}`))) inTurn(() => change(facts[0], action));
  else if (action === "take-suggestion" && !$(".likely", byId(`fact-${facts[0]}`))) toast("This fact has no suggestion to take.");
}

let isPressed = false;
document.addEventListener("pointerdown", () => (isPressed = true), true);
document.addEventListener("focusin", ({ target }) => {
  const row = target.closest("#panel [data-stop]");
  if (row && !isPressed) select(row); // a click selects when it ends, or the row would move under the pointer
  const tick = target.closest("[data-tick]");
  if (tick) select(byId(`fact-${tick.dataset.tick}`));
});
document.addEventListener("pointerup", () => (isPressed = false));
document.addEventListener("click", ({ target }) => {
  const [row, action, marked] = [target.closest("#panel [data-stop]"), target.closest("[data-act]"), target.closest("[data-row]")];
  if (action) act(action.dataset.act);
  else if (row) select(row, { again: true });
  else if (marked?.dataset.row && getSelection().isCollapsed && editor.hidden) select(byId(marked.dataset.row), { scroll: false });
});

document.addEventListener("refused", ({ detail }) => {
  if (detail.status === 409) inTurn(async () => (await redraw(), toast(detail.message)));
});

onKey((key) => {
  const action = { a: "accept", e: "edit", g: "take-suggestion", n: "clear", s: "supersede", z: "revert" }[key];
  if (action && editor) act(action);
  if (key === "Escape" && editor && !editor.hidden) editor.elements.cancel.click();
  else if (key === "Escape" && Object.keys(supposed).length) act("drop");
  return action;
});

if (editor) {
  const { fact, quote, cancel } = editor.elements;
  cancel.addEventListener("click", () => (closeEditor(), focus($(".current"))));
  fact.addEventListener("change", () => {
    chooseFact(fact.value);
    if (picked) inTurn(() => suggest(picked), complain);
  });
  quote?.addEventListener("input", () => (picked = null));
  quote?.addEventListener("change", () => {
    if (quote.value.trim()) inTurn(async () => (await suggest({ quote: quote.value }), scrollTo(picked, "picked")), complain);
  });
  if (quote) {
    onPick((place) => {
      if (editor.hidden) openEditor(factsOf($(".current") ?? $("#to-check .fact"))[0] ?? fact.value);
      inTurn(async () => (await suggest(place), editor.elements.value.focus()), complain);
    });
  }
  editor.addEventListener("submit", (event) => {
    event.preventDefault();
    const isSupposed = event.submitter.name === "suppose";
    inTurn(async () => {
      const { value, reason } = editor.elements;
      if (editor.hidden) return;
      if (!isSupposed) {
        const evidence = picked ?? (quote.value.trim() ? { quote: quote.value } : null);
        return change(fact.value, "correct", { value: value.value, evidence, reason: reason.value });
      }
      const before = supposed;
      supposed = { ...before, [fact.value]: value.value || null };
      await redraw().catch((error) => {
        supposed = before;
        throw error;
      });
      closeEditor();
      $("[data-act=drop]").focus();
    }, complain);
  });
}

async function awaitScreening() {
  const now = await call("GET", api).then((response) => response.json(), () => ({ state: "queued" }));
  if (now.state === "queued" || $("dialog[open]")) setTimeout(awaitScreening, 600);
  else location.reload();
}

if ($("#panel").dataset.state === "queued") awaitScreening();
else if ($("#to-check .fact") && $("#panel").dataset.state !== "confirmed") focus($("#to-check .fact"));
else mark();
