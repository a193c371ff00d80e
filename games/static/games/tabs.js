// On one screen, a link within the page shows the tab that holds its target.
// The state is kept on <body>, which a refresh leaves alone.
import { recall, remember } from "./memory.js";

const oneScreen = matchMedia(document.getElementById("one-screen").media);
const state = document.body.dataset;

function draw() {
  if (!document.getElementById(`tab-${state.showing}`)) state.showing = "board";
  for (const tab of document.querySelectorAll(".tabs a")) {
    const current = oneScreen.matches && tab.id === `tab-${state.showing}`, news = Number(tab.dataset.news);
    if (current && news) remember(tab.id, news);
    tab.ariaCurrent = current ? "true" : null;
    tab.classList.toggle("news", oneScreen.matches && news > recall(tab.id));
  }
  document.getElementById("said")?.scrollTo(0, 1e6);
}

function reveal(target) {
  state.showing = target?.closest("[data-tab]")?.dataset.tab ?? "board";
  if (target?.matches("details")) target.open = true;
  draw();
  document.dispatchEvent(new Event("revealed"));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || !oneScreen.matches) return;
  event.preventDefault();
  const target = document.getElementById(link.hash.slice(1));
  reveal(target);
  if (!target.matches("input, [tabindex]")) target.tabIndex = 0; // so that keys can scroll it
  target.focus();
});
for (const name of ["answered", "unanswered"]) document.addEventListener(name, () => reveal());
document.addEventListener("refreshed", draw);
oneScreen.addEventListener("change", draw);
reveal(document.getElementById(location.hash.slice(1)));
