// Dropped or chosen files, sent one case at a time so that a failure costs only that case.

import { $, call, refresh, toast } from "./desk.js";

const form = $("#upload");
let held = null; // until a schedule is picked

async function filesIn(entry) {
  if (entry.isFile) return [{ path: entry.fullPath, file: await new Promise((done, fail) => entry.file(done, fail)) }];
  const reader = entry.createReader();
  const found = [];
  for (let batch; (batch = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
    for (const each of batch) found.push(...(await filesIn(each)));
  }
  return found;
}

async function send(dossiers) {
  const { schedule, together } = form.elements;
  held = schedule.value ? null : dossiers;
  $(".error", form).textContent = held ? "Now pick a schedule for these files." : "";
  if (held) return schedule.focus();
  const name = together.checked ? dossiers[0][0].file.name.replace(/\.\w+$/, "") : "";
  if (name) dossiers = [dossiers.flat()];
  const status = $("[role=status]", form);
  let known = 0;
  status.hidden = false;
  for (const [at, files] of dossiers.entries()) {
    Object.assign($("progress", status), { max: dossiers.length, value: at });
    $("span", status).textContent = `Uploading ${at + 1} of ${dossiers.length}. Keep this page open.`;
    const body = new FormData();
    body.append("schedule", schedule.value);
    body.append("name", name);
    for (const { path, file } of files) body.append("files", file, path);
    try {
      const { cases } = await (await call("POST", "/api/v1/cases", body)).json();
      known += cases.filter((each) => !each.new).length;
    } catch (error) {
      $(".error", form).textContent += `${files[0].path.replace(/^\//, "")}: ${error.message}\n`;
    }
    $("#cases").dataset.watch = "";
  }
  status.hidden = true;
  if (known) toast(`${known} of these ${known === 1 ? "was" : "were"} already on the desk.`);
  await refresh($("#cases"));
}

if (form) {
  const chooser = $("[type=file]", form);
  $("button", form).addEventListener("click", () => chooser.click());
  form.elements.schedule.addEventListener("change", () => held && send(held));
  chooser.addEventListener("change", () => {
    const dossiers = [...chooser.files].map((file) => [{ path: file.name, file }]);
    chooser.value = "";
    if (dossiers.length) send(dossiers);
  });
  addEventListener("beforeunload", (event) => $("[role=status]", form).hidden || event.preventDefault());
  for (const kind of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(kind, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dragging", kind === "dragover");
    });
  }
  document.addEventListener("drop", async ({ dataTransfer }) => {
    const dropped = [...dataTransfer.items].filter((item) => item.kind === "file").map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesIn(entry) : [{ path: file.name, file }];
    });
    const dossiers = (await Promise.all(dropped)).filter((files) => files.length);
    if (dossiers.length) send(dossiers);
  });
}
