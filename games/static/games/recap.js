// Plays the items that this reader has not seen. The page beneath is already up to date, so skipping loses nothing.
import { recall, remember } from "./memory.js";

const LENGTHS = { move: 1100, ask: 2000, shown: 1800, wrong: 2200, right: 1800 }; // milliseconds
const LONGEST = 9000; // for all of them together
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const live = () => document.getElementById("live").dataset;
const piece = (name) => document.querySelector(`.board [data-piece="${name}"]`);
const movesOf = (item) => Object.entries(JSON.parse(item.dataset.moves));
const lengthOf = (item) => LENGTHS[item.classList[1]];
const frames = (spots) => spots.map(([x, y]) => ({ translate: `${x}px ${y}px` }));
let timer, animations = [];

function stop() {
  clearTimeout(timer);
  for (const animation of animations.splice(0)) animation.cancel();
  for (const item of document.querySelectorAll(".recap-item")) item.hidden = true;
  document.body.removeAttribute("data-recap");
}

function finish() {
  const news = Number(live().now) > recall("event");
  stop();
  remember("event", live().now);
  if (news && "over" in live()) document.body.setAttribute("data-opening", "");
}

function move(name, spots, timing) {
  animations.push(piece(name).animate(frames(spots), { fill: "forwards", ...timing }));
}

function start() {
  stop();
  const stage = document.getElementById("recap");
  // It waits until it can be seen, and never interrupts a choice.
  if (document.hidden || !stage || getComputedStyle(stage).visibility === "hidden" || document.body.dataset.sheet) return;
  const seen = recall("event") || Number(live().since); // on a first visit, from the end of the reader's last turn
  const items = [...document.querySelectorAll(".recap-item")].filter((item) => Number(item.dataset.n) > seen);
  if (calm.matches || !items.length) return finish();
  remember("event", seen);
  const pace = Math.min(1, LONGEST / items.reduce((sum, item) => sum + lengthOf(item), 0));
  document.body.style.setProperty("--pace", pace);
  document.body.setAttribute("data-recap", "");
  for (const [name, spots] of items.flatMap(movesOf).reverse()) move(name, [spots[0], spots[0]], { duration: 0 });
  play(items, pace);
}

function play([item, ...later], pace) {
  if (!item) return finish();
  const length = lengthOf(item) * pace;
  item.hidden = false;
  for (const [name, spots] of movesOf(item)) move(name, spots, { delay: 200 * pace, duration: 750 * pace, easing: "ease-in-out" });
  timer = setTimeout(() => {
    item.hidden = true;
    if (later.length) remember("event", item.dataset.n);
    play(later, pace);
  }, length);
}

// Whatever the reader does next ends it.
const skip = () => "recap" in document.body.dataset && finish();
for (const name of ["click", "keydown"]) document.addEventListener(name, skip, { capture: true });
for (const name of ["refreshed", "revealed", "visibilitychange"]) document.addEventListener(name, start);
start();
