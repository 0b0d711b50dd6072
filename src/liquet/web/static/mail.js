// Dropping mail, and filing or dismissing what waits.

import { answerTo } from "./api.js";
import { $, $$, byId, counted, made, toast } from "./dom.js";
import { ofDrop, ofFile } from "./dropped.js";
import { onSubmit } from "./forms.js";
import { refresh } from "./redraw.js";

const BADGES = { filed: ["Filed", "yes"], waiting: ["Waits", "open"], own: ["Ours", ""], known: ["Seen before", ""], refused: ["Refused", "no"] };
const isClutter = (path) => /(^|\/)\./.test(path);
let dismissing = [];

// A drop goes as one request, since a reply may be known only by a letter in another of its files.
async function send(dropped) {
  if (!dropped.length) return;
  const summary = made("div", {}, made("progress"), " Reading the mail. Keep this page open.");
  byId("dropped").prepend(summary);
  try {
    const body = new FormData();
    const files = (await Promise.all(dropped.map((each) => each.files()))).flat().filter(({ path }) => !isClutter(path));
    if (!files.length) throw new Error("There are no files in that.");
    for (const { path, file } of files) body.append("files", file, path.replace(/^\//, ""));
    summary.replaceChildren(summaryOf(await answerTo("POST", "/api/v1/mail", body)));
  } catch (error) {
    summary.replaceChildren(made("p", { className: "error" }, error.message));
  }
  await refresh("waiting").catch(() => {});
}

function summaryOf({ summary, messages }) {
  const table = made("table", {}, made("tbody", {}, ...messages.map(rowOf)));
  return made("details", { open: messages.length <= 20 }, made("summary", {}, made("b", {}, summary)), made("div", {}, table));
}

function rowOf(message) {
  const [words, tone] = BADGES[message.outcome];
  const place = made("p", { className: "quiet small" }, [message.sender, message.place].filter(Boolean).join(" · "));
  const link = message.case ? made("a", { href: `/cases/${message.case}`, className: "whole" }, `Case ${message.case}`) : "";
  const cells = [[made("span", { className: `badge ${tone}` }, words)], [message.subject, place], [`${message.why} `, link]];
  return made("tr", {}, ...cells.map((each) => made("td", {}, ...each)));
}

function askToDismiss(messages) {
  if (!messages.length) return toast("Tick the messages to dismiss.");
  dismissing = messages;
  byId("dismiss-title").textContent = `Dismiss ${counted(messages.length, "message")}?`;
  byId("dismissing").reset();
  $("#dismissing .error").textContent = "";
  byId("dismiss").showModal();
}

async function offerCases(field) {
  const words = field.value;
  if (!words.trim() || /^\d+( |$)/.test(words)) return;
  const { cases } = await answerTo("GET", `/api/v1/cases?${new URLSearchParams({ q: words, limit: 10 })}`);
  if (words === field.value) byId("cases").replaceChildren(...cases.map((each) => made("option", { value: `${each.id} · ${each.name}` })));
}

onSubmit("[data-files]", async (form) => {
  const number = form.elements.case.value.trim().match(/^\d+(?= · |$)/)?.[0];
  if (!number) throw new Error("Pick a case from the list, or type its number.");
  const filed = await answerTo("POST", `/api/v1/mail/${form.dataset.files}/file`, { case: number }).finally(() => refresh("waiting"));
  toast(`Filed with ${filed.name} (case ${filed.id}).`);
});

onSubmit("#dismissing", async (form) => {
  await answerTo("POST", "/api/v1/mail/dismiss", { messages: dismissing, reason: form.elements.reason.value }).finally(() => refresh("waiting"));
  byId("dismiss").close();
  if (byId("tick-all")) byId("tick-all").checked = false;
});

document.addEventListener("input", ({ target }) => {
  if (target.id === "tick-all") for (const each of $$("[data-message]")) each.checked = target.checked;
  if (target.name === "case") offerCases(target).catch(() => {});
});

document.addEventListener("click", ({ target }) => {
  if (target.dataset.dismisses) askToDismiss([target.dataset.dismisses]);
  if (target.id === "dismiss-ticked") askToDismiss($$("[data-message]:checked").map((each) => each.dataset.message));
  if (target.id === "choose") $("#mail-drop [type=file]").click();
});

$("#mail-drop [type=file]")?.addEventListener("change", ({ target }) => {
  send([...target.files].map(ofFile));
  target.value = "";
});

for (const kind of byId("mail-drop") ? ["dragover", "dragleave", "drop"] : []) {
  document.addEventListener(kind, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dragging", kind === "dragover");
    if (kind === "drop") send(ofDrop(event.dataTransfer));
  });
}
