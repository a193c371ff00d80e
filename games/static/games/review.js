// The replay steps without reloading, and a finding picks out its line. The page works without any of this.
const replay = document.getElementById("replay");
const slider = replay.querySelector("[name=at]");
const CHANGING = ["happened", "mansion", "standings", "whereabouts"];
let shown = slider.valueAsNumber;
let fetching = false;

// One request at a time: a dragged slider skips the turns that it has already left behind.
async function catchUp() {
  if (fetching) return;
  fetching = true;
  try {
    while (shown !== slider.valueAsNumber) await show(slider.valueAsNumber);
  } catch {
    slider.form.submit(); // the browser then says what is wrong
  }
  fetching = false;
}

async function show(at) {
  const response = await fetch(`${replay.dataset.step}?at=${at}`);
  if (!response.ok) throw new Error(response.statusText);
  const step = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const id of CHANGING) document.getElementById(id).replaceChildren(...step.getElementById(id).childNodes);
  for (const id of ["earlier", "later"]) {
    const [link, fresh] = [document.getElementById(id), step.getElementById(id)];
    link.href = fresh.getAttribute("href");
    link.ariaDisabled = fresh.ariaDisabled;
  }
  slider.ariaValueText = step.querySelector("[name=at]").ariaValueText;
  shown = at;
  if (at === slider.valueAsNumber) history.replaceState(null, "", `?at=${at}#replay`);
}

slider.addEventListener("input", catchUp);

document.addEventListener("click", (event) => {
  const link = event.target.closest("#earlier, #later, [data-at]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  slider.value = link.dataset.at ?? slider.valueAsNumber + (link.id === "later" ? 1 : -1);
  if (link.dataset.at) {
    replay.scrollIntoView();
    slider.focus({ preventScroll: true });
  }
  catchUp();
});

function pickOut(seat) {
  for (const trail of document.querySelectorAll(".chart .trail")) {
    trail.classList.toggle("faint", Boolean(seat) && trail.dataset.seat !== seat);
  }
}

for (const name of ["pointerover", "focusin"]) {
  document.addEventListener(name, (event) => pickOut(event.target.closest("#hindsight [data-seat]")?.dataset.seat));
}
