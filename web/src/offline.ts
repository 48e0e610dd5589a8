// The service worker, which keeps the page's files so that it opens without a network.
//
// The page itself comes from the network where there is one, and names every other file by its content.

export {};

declare const FILES: string[];
declare const VERSION: string;

/** What is used of a service worker's events. Their own types cannot be had beside the DOM's. */
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(reply: Promise<Response>): void;
}

const scope = self as unknown as {
  registration: { scope: string };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};
const home = scope.registration.scope;
/** One host may serve several copies. */
const family = `clausoku ${home} `;
const own = family + VERSION;

scope.addEventListener("install", (event) => {
  const fresh = FILES.map((name) => new Request(name, { cache: name === "index.html" ? "reload" : "default" }));
  event.waitUntil(caches.open(own).then((cache) => cache.addAll(fresh).then(() => scope.skipWaiting())));
});

scope.addEventListener("activate", (event) => {
  const isOld = (name: string) => name.startsWith(family) && name !== own;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
});

scope.addEventListener("fetch", (event) => {
  const name = event.request.url.split(/[?#]/)[0].slice(home.length) || "index.html";
  if (!FILES.includes(name)) return;
  const kept = () => caches.match(name, { cacheName: own, ignoreVary: true });
  event.respondWith(
    name === "index.html"
      ? fetch(event.request).catch(async () => (await kept()) ?? Response.error())
      : kept().then((file) => file ?? fetch(event.request)),
  );
});
