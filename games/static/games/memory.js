// What this browser has shown to this reader: a few numbers, and no card or link.
const known = new Map(); // enough for one visit, where storage is turned off
const keyOf = (name) => `${document.getElementById("live")?.dataset.reader} ${name}`;

export function recall(name) {
  try {
    return known.get(keyOf(name)) ?? Number(localStorage.getItem(keyOf(name)));
  } catch {
    return 0;
  }
}

export function remember(name, number) {
  known.set(keyOf(name), Number(number));
  try {
    localStorage.setItem(keyOf(name), number);
  } catch {}
}
