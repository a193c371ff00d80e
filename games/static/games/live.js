// Keeps a page up to date, and sends its forms without leaving it. Every page works without this.
const live = () => document.getElementById("live");
const SECOND = 1000, MINUTE = 60 * SECOND;
const ORIGIN = ["ticket", "as_of", "question"]; // the fields that say which page a form was sent from
const unanswered = new Map(); // by a form's id, what it sent with no answer
let queue = Promise.resolve(), lastStir = Date.now(), timer;

const inTurn = (job) => (queue = queue.then(job, job));
const controls = () => [...document.querySelectorAll("main :is(input:not([type=hidden]), select, textarea)")];
const ticks = (control) => control.type === "radio" || control.type === "checkbox";
const served = (control) => control.options
  ? ([...control.options].find((option) => option.defaultSelected) ?? control.options[0]).value
  : control.defaultValue;
// What a link or an unaccepted form put in the page counts as the reader's own.
const entered = (control) => {
  const all = live()?.hasAttribute("data-filled");
  if (ticks(control)) return control.checked && (all || !control.defaultChecked);
  return control.value && (all || control.value !== served(control));
};
const nameOf = (control) => `${control.form?.id} ${control.name} ${ticks(control) ? control.value : ""}`;

// `sent` is the form that this page answers. Every other form keeps what the reader has put in it.
async function show(html, sent) {
  const page = new DOMParser().parseFromString(html, "text/html");
  // A notice outlasts a refresh for as long as what it speaks of, its `data-kept`, stays the same.
  for (const kept of sent ? [] : document.querySelectorAll("[data-kept]")) {
    const fresh = page.getElementById(kept.id);
    if (fresh?.dataset.kept === kept.dataset.kept) fresh.replaceWith(kept.cloneNode(true));
  }
  const focused = document.activeElement;
  const filled = controls().filter((control) => control.form !== sent && entered(control));
  const values = new Map(filled.map((control) => [nameOf(control), control.value]));
  // A morph changes nodes in place, so the focus, the caret and a phone's keyboard stay as they are.
  await htmx.swap({ text: page.querySelector("main").outerHTML, target: "main", swap: "outerMorph", sourceElement: document.body });
  sent?.reset();
  sent?.closest(".notes details")?.removeAttribute("open");
  for (const control of controls()) {
    const value = values.get(nameOf(control));
    if (value && ticks(control)) control.checked = true;
    else if (value && control.value !== value) control.value = value;
  }
  if (focused.id && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
  document.title = page.title;
  lastStir = Date.now();
  document.dispatchEvent(new Event("refreshed"));
}

async function look() {
  if (!live()) return;
  const { pulse, stamp, path } = live().dataset;
  const polled = await fetch(pulse, { signal: AbortSignal.timeout(10000) });
  if (polled.status !== 404 && (!polled.ok || (await polled.text()) === stamp)) return;
  const page = await fetch(path, { signal: AbortSignal.timeout(20000) });
  if (page.ok || page.status === 404) await show(await page.text());
}

// The longer nothing has happened, the less often it looks. Out of sight, only the title has anything to say.
function pause() {
  const quiet = Date.now() - lastStir, over = live()?.hasAttribute("data-over");
  if (document.hidden) return over || quiet > 60 * MINUTE ? null : Math.max(15 * SECOND, quiet / 5);
  return over ? Math.min(5 * MINUTE, Math.max(10 * SECOND, quiet / 5)) : Math.min(MINUTE, Math.max(2 * SECOND, quiet / 20));
}

function wait() {
  clearTimeout(timer);
  if (pause()) timer = setTimeout(watch, pause());
}

async function watch() {
  const failed = await inTurn(look).then(() => false, () => true);
  document.body.toggleAttribute("data-offline", failed);
  wait();
}

// The reader is back. If the page had slowed down, it catches up at once.
function stir() {
  const slowed = Date.now() - lastStir > 40 * SECOND;
  lastStir = Date.now();
  if (slowed) watch();
}

async function send(form, body) {
  // It may have been played all the same. Sent again, it is the same form, however the page has been refreshed since.
  const first = unanswered.get(form.id) ?? body;
  for (const name of ORIGIN) if (first.has(name)) body.set(name, first.get(name));
  unanswered.set(form.id, body);
  const response = await fetch(form.getAttribute("action"), { method: "POST", body, signal: AbortSignal.timeout(30000) });
  if (response.status >= 500) throw new Error(response.statusText);
  const before = document.querySelector("form[id^=question]")?.id;
  const html = await response.text();
  unanswered.delete(form.id);
  await show(html, form);
  const asked = document.querySelector("form[id^=question]")?.id;
  if (document.querySelector("#outcome > *") || (asked && asked !== before) || !form.isConnected) showAnswer();
}

function showAnswer(name = "answered") {
  document.dispatchEvent(new Event(name));
  document.getElementById("ask")?.focus({ preventScroll: true });
  document.getElementById("ask")?.scrollTo(0, 0);
  window.scrollTo(0, 0);
}

function apologise() {
  const notice = Object.assign(document.createElement("p"), { className: "notice error no-answer" });
  const outcome = document.getElementById("outcome");
  notice.textContent = outcome?.dataset.noAnswer;
  outcome?.replaceChildren(notice);
  showAnswer("unanswered");
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.hasAttribute("data-live")) return;
  event.preventDefault();
  // Each tap on a notebook cell counts, and means the mark after the one that the last tap made.
  const each = form.dataset.live === "each";
  if (form.sending && !each) return;
  const read = () => {
    const body = new URLSearchParams(new FormData(form));
    if (submitter?.name) body.set(submitter.name, submitter.value);
    return body;
  };
  const body = each ? null : read();
  form.sending = true;
  form.setAttribute("aria-busy", "true");
  inTurn(() => send(form, body ?? read())).catch(apologise).finally(() => {
    form.sending = false;
    form.removeAttribute("aria-busy");
  });
});

for (const name of ["pointerdown", "keydown"]) document.addEventListener(name, stir);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  lastStir = Date.now();
  watch();
});
for (const name of ["online", "offline"]) window.addEventListener(name, watch);
// A reload must neither send a form again nor fill one in from an old link.
if (live()) history.replaceState(null, "", live().dataset.path + location.hash);
wait();
