// Ties the board to the turn form: a tap on either shows on both. On one screen, a form is a sheet of three steps.
const oneScreen = matchMedia(document.getElementById("one-screen").media);
const state = document.body.dataset; // sheet, step, adding and zoomed: a refresh leaves <body> alone
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const sheet = () => document.getElementById(`${state.sheet}-sheet`);
const picked = (step, within = sheet()) => within?.querySelector(`[name=${step}]:checked`);
const onASquare = () => sheet().querySelector("#squares :checked");
const steps = () => (onASquare() ? ["room"] : all("[data-step]", sheet()).map((fieldset) => fieldset.dataset.step));
const asked = () => all(".owed, form[id^=question]").map((form) => form.id);
let opener, form, known = asked();

function draw() {
  const room = picked("room", document.getElementById("turn-sheet"));
  const shown = oneScreen.matches && state.sheet !== "turn" ? null : room;
  for (const place of all(".board [data-place]")) place.classList.toggle("chosen", place.dataset.place === shown?.value);
  // The saved plan has its own line. A turn that is added sets out from the end of that.
  const from = "adding" in state ? "onward" : "route";
  const planned = !oneScreen.matches && room?.defaultChecked && document.getElementById("plan");
  for (const route of all(".route")) route.classList.toggle("chosen", Boolean(shown && !planned && route.dataset[from] === shown.value));
  // The form has the same choices, so a keyboard need not wade through the board.
  for (const link of all(".board a")) link.setAttribute("tabindex", "-1");
  document.getElementById("zoom")?.setAttribute("aria-pressed", "zoomed" in state);
  document.getElementById("mansion")?.setAttribute("tabindex", "zoomed" in state ? 0 : -1); // so that keys can pan it
  if (sheet()) drawSheet();
  for (const button of all(".sheet .send button")) button.disabled = Boolean(oneScreen.matches && sheet() && !ready());
}

function drawSheet() {
  const fold = sheet().closest("details");
  if (fold) fold.open = true;
  for (const slot of all("[data-slot]", sheet())) {
    const step = slot.dataset.slot;
    const chip = picked(step)?.closest("label");
    slot.querySelector("b").textContent = chip?.querySelector("b").textContent ?? "";
    slot.querySelector("i").textContent = chip?.querySelector(".known")?.textContent ?? "";
    slot.ariaCurrent = step === state.step ? "step" : null;
    slot.disabled = !steps().includes(step);
  }
}

// A move needs no suggestion, but a suggestion needs both its cards.
function ready() {
  const missing = steps().filter((step) => !picked(step)).join();
  return !missing || (state.sheet === "turn" && missing === "suspect,weapon" && steps().includes("room"));
}

function go(step, focus) {
  state.step = step;
  draw();
  if (focus) (picked(step) ?? sheet().querySelector(`[name=${step}]:enabled`)).focus({ preventScroll: true });
}

const after = (step) => steps()[steps().indexOf(step) + 1] ?? step;

function open(name, adding) {
  if (!document.getElementById(`${name}-sheet`)) return;
  state.sheet = name;
  form = sheet().closest("form").id;
  if (adding) for (const input of all("input", sheet())) input.checked = false;
  document.body.toggleAttribute("data-adding", adding);
  go(steps().find((step) => !picked(step)) ?? steps()[document.querySelector("[data-filled]") ? steps().length - 1 : 0]);
}

function close() {
  if ("adding" in state) sheet()?.closest("form").reset();
  for (const name of ["sheet", "step", "adding"]) delete state[name];
  draw();
  document.dispatchEvent(new Event("revealed"));
}

function tapBoard(event, place) {
  const name = state.sheet ?? "turn";
  const radio = all(`#${name}-sheet [name=room]`).find((radio) => radio.value === place);
  if (!radio) return;
  event.preventDefault();
  if (oneScreen.matches && !state.sheet) open(name, Boolean(document.querySelector("[value=add-turn]")));
  radio.checked = true;
  const squares = radio.closest("#squares");
  if (squares && !oneScreen.matches) squares.open = true;
  if (oneScreen.matches) return go(after("room"));
  draw();
  document.getElementById("send").scrollIntoView({ block: "nearest" });
}

function zoom() {
  document.body.toggleAttribute("data-zoomed");
  draw();
  (document.querySelector(".board .mine") ?? document.querySelector(".board")).scrollIntoView({ block: "center", inline: "center" });
}

function leave() {
  close();
  opener?.focus();
}

document.addEventListener("click", (event) => {
  const hit = (selector) => event.target.closest(selector);
  if (hit(".board a")) tapBoard(event, hit(".board a").firstChild.dataset.place);
  else if (hit("#zoom")) zoom();
  else if (hit("[data-close]")) leave();
  else if (hit("[data-slot]")) go(hit("[data-slot]").dataset.slot, true);
  else if (hit("[data-open]") && oneScreen.matches) {
    opener = hit("[data-open]");
    open(opener.dataset.open, "adding" in opener.dataset);
    go(state.step, true);
  } else if (hit(".sheet [type=radio]") && sheet() && event.detail) go(after(event.target.name), true); // not by arrow keys
});
document.addEventListener("keydown", (event) => {
  if (!sheet()) return;
  if (event.key === "Escape") leave();
  if (event.key !== "Enter" || event.target.type !== "radio" || after(state.step) === state.step) return;
  event.preventDefault();
  event.target.checked = true;
  go(after(state.step), true);
});
document.addEventListener("change", draw);
document.addEventListener("answered", close);
document.addEventListener("refreshed", () => {
  // A sheet must not hide what is newly asked, nor outlast its turn.
  const outdated = sheet()?.closest("form").id !== form || asked().some((id) => !known.includes(id));
  known = asked();
  outdated ? close() : draw();
});
oneScreen.addEventListener("change", close);
draw();
if (oneScreen.matches && !known.length && document.querySelector("[data-filled] #turn-sheet :checked") && !document.querySelector("#outcome > *")) open("turn", false);
