// Registers the service worker, and works the control for push.
const { worker, path, seat } = document.getElementById("app").dataset;
const installed = matchMedia("(display-mode: standalone)").matches;
const control = () => document.querySelector(".push");
const show = (state) => (document.documentElement.dataset.push = state);
const ready = navigator.serviceWorker?.register(worker).then(() => navigator.serviceWorker.ready);

async function ask(what, subscription) {
  const { endpoint = "", keys } = subscription?.toJSON() ?? {};
  const body = new URLSearchParams({ do: what, seat, endpoint, ...keys, ...(installed && { installed }) });
  const response = await fetch(path, { method: "POST", body, headers: { "X-CSRFToken": control().dataset.csrf } });
  return response.json();
}

async function turn(to) {
  // First, because iOS allows the question only straight after a tap.
  const permission = to === "on" ? await Notification.requestPermission() : "granted";
  if (permission !== "granted") return permission === "denied" ? "blocked" : "off";
  const { pushManager } = await ready;
  let subscription = await pushManager.getSubscription();
  if (to === "on") {
    const { key } = await ask("key");
    const subscribe = () => pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    subscription = await subscribe().catch(async (fault) => {
      if (fault.name !== "InvalidStateError") throw fault;
      await subscription.unsubscribe(); // it was made for a key that the site no longer has
      return subscribe();
    });
  }
  return (await ask(to, subscription)).state;
}

async function look() {
  const able = "PushManager" in window && "Notification" in window;
  const subscription = able ? await (await ready).pushManager.getSubscription() : null;
  const state = subscription || installed ? (await ask("", subscription)).state : "off";
  if (!able) return navigator.standalone === false ? "install" : "unable";
  return Notification.permission === "denied" ? "blocked" : state;
}

// Whoever is looking at a seat needs no notification about it.
async function dismiss() {
  if (!seat || document.hidden) return;
  for (const shown of (await (await ready)?.getNotifications?.()) ?? []) if (shown.tag.includes(seat)) shown.close();
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button[data-push]");
  if (!button) return;
  const box = button.closest(".push");
  button.disabled = true;
  show(await turn(button.dataset.push).catch(() => "failed"));
  button.disabled = false;
  [...box.querySelectorAll("button")].find((each) => each.offsetParent)?.focus();
});
for (const event of ["visibilitychange", "refreshed"]) document.addEventListener(event, () => dismiss().catch(() => {}));
dismiss().catch(() => {});
if (control()) look().then(show, () => show("unable"));
