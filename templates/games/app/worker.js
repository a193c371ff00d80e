{% load i18n static %}{% get_current_language as language %}// It keeps the page that says "no connection", and nothing else: every other page may show a hand.
const CACHE = "offline-1-{{ language }}", OFFLINE = "{% url 'offline' %}";
const LOOKS = ["{% static 'games/site.css' %}", "{% static 'games/icon.svg' %}", "{% static 'games/wallpaper.svg' %}"];

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([OFFLINE, ...LOOKS])).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const tidy = (names) => Promise.all(names.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(tidy).then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { request } = event, path = new URL(request.url).pathname;
  const kept = request.mode === "navigate" ? OFFLINE : LOOKS.includes(path) && path;
  if (kept && request.method === "GET") event.respondWith(fetch(request).catch(() => caches.match(kept, { ignoreVary: true })));
});

self.addEventListener("push", (event) => {
  const { title, body, path } = event.data.json();
  const looks = { icon: "{% static 'games/app/icon-192.png' %}", badge: "{% static 'games/app/badge.png' %}" };
  // One for each seat: a later one takes its place, and still rings.
  event.waitUntil(self.registration.showNotification(title, { body, tag: path, renotify: true, ...looks }));
});

self.addEventListener("notificationclick", (event) => {
  const path = event.notification.tag;
  event.notification.close();
  event.waitUntil(self.clients.matchAll({ type: "window" }).then((pages) => {
    const open = pages.find((page) => new URL(page.url).pathname === path);
    return open ? open.focus() : self.clients.openWindow(path);
  }));
});
