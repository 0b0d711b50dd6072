// What every page shares: calls to the API, forms that make them, dialogs and keys.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

export async function call(method, url, body) {
  const isJson = body && !(body instanceof FormData);
  const options = isJson ? { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } } : { body };
  const response = await fetch(url, { method, ...options }).catch(() => {
    throw new Error("The desk did not answer. Reload the page to see what was saved.");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: `The desk failed (${response.status}).` }));
  throw Object.assign(new Error(refusal.error), { status: response.status });
}

let fading;
export function toast(message) {
  Object.assign($("#toast"), { textContent: message, hidden: false });
  clearTimeout(fading);
  fading = setTimeout(() => ($("#toast").hidden = true), 3000 + 60 * message.length);
}

export function onKey(handle) {
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("input, select, textarea") && event.key !== "Escape";
    if (typing || event.ctrlKey || event.metaKey || event.altKey || $("dialog[open]")) return;
    if (handle(event.key)) event.preventDefault();
  });
}

export function step(by) {
  const stops = $$("[data-stop]").filter((each) => each.checkVisibility());
  const at = stops.indexOf(document.activeElement.closest("[data-stop]") ?? $(".current"));
  const next = stops[Math.max(0, Math.min(stops.length - 1, at + by))];
  (next && ($("button", next) ?? next))?.focus();
}

function bodyOf(form) {
  if ($("[type=file]", form)) return new FormData(form);
  const fields = $$("[name]:not([data-listed])", form);
  const body = Object.fromEntries(fields.map((each) => [each.name, each.type === "checkbox" ? each.checked : each.value]));
  for (const each of $$("[data-listed]:checked", form)) (body[each.name] ??= []).push(each.value);
  return body;
}

async function submit(form) {
  const [method, url] = form.dataset.api.split(" ");
  const body = bodyOf(form);
  const sent = method === "DELETE" ? call(method, `${url}?${new URLSearchParams(body)}`) : call(method, url, body);
  const answer = await (await sent).json().catch(() => ({}));
  if (form.dataset.shows) {
    $("output", form).textContent = answer[form.dataset.shows];
    $("[data-shown]", form).hidden = false;
  } else if (form.dataset.then) location.assign(form.dataset.then.replace("{id}", answer.id));
  else location.reload();
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.api) return;
  event.preventDefault();
  const button = event.submitter ?? {};
  button.disabled = true;
  try {
    await submit(form);
  } catch (error) {
    if ($(".error", form)) $(".error", form).textContent = error.message;
    else toast(error.message);
    form.dispatchEvent(new CustomEvent("refused", { bubbles: true, detail: error }));
  }
  button.disabled = false;
});

async function save(button) {
  const response = await call("POST", button.dataset.saves, { text: $("textarea", button.form).value });
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: button.dataset.name }).click();
}

export function copy(source, done = "Copied.") {
  getSelection().selectAllChildren(source);
  source.select?.();
  // The newer clipboard API is missing on a desk that is reached over plain HTTP.
  toast(document.execCommand("copy") ? done : "Press Ctrl-C to copy it.");
}

document.addEventListener("click", ({ target }) => {
  for (const menu of $$(".menu[open]")) if (!$("summary", menu).contains(target)) menu.open = false;
  const button = target.closest("button");
  if (button?.dataset.opens) document.getElementById(button.dataset.opens).showModal();
  if (button?.matches("[data-closes]")) button.closest("dialog").close();
  if (button?.dataset.saves) save(button).catch((error) => toast(error.message));
  if (button?.dataset.copies) copy(document.getElementById(button.dataset.copies));
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-live] :is(select, [type=checkbox])")) target.form.requestSubmit();
});

onKey((key) => {
  if (key === "Escape") $$(".menu[open]").forEach((menu) => (menu.open = false));
  if (key === "j" || key === "k") step(key === "j" ? 1 : -1);
  const control = $$("[data-key]").find((each) => each.dataset.key === key);
  control?.[control.matches("input") ? "focus" : "click"]();
  return control;
});

export async function refresh(part) {
  const fresh = parsed(await (await call("GET", location.href)).text()).getElementById(part.id);
  const focused = document.activeElement.id;
  part.replaceWith(fresh);
  if (focused) document.getElementById(focused)?.focus();
}

// A part marked data-watch is fetched again for as long as the server marks it so.
async function watch() {
  const part = $("[data-watch]");
  const inUse = part && $(":is(input, select):focus, .menu[open]", part);
  if (part && !inUse) await refresh(part).catch(() => {});
  setTimeout(watch, 800);
}
watch();
