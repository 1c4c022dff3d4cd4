// The service worker, which keeps one whole build of the page and serves it with or without a network.
//
// A build is stored whole or not at all, and its index.html names the code by hashes, so no visit mixes two builds. A new
// build is fetched in the background, and the next visit gets it.

declare const self: ServiceWorkerGlobalScope;
/** The bundler fills these in: the build's hash, its files with their hashes, and the script that index.html names. */
declare const BUILD: string;
declare const FILES: Record<string, string>;
declare const SCRIPT: string;

/** Several copies of the page may share an origin, and so its caches. */
const PREFIX = `lexact ${self.registration.scope} `;
const CACHE = PREFIX + BUILD;
const INDEX = "./";

async function download(name: string, integrity?: string): Promise<[string, Response]> {
  // A name with a hash in it cannot be stale in the browser's own cache, and has most likely just been downloaded.
  const response = await fetch(name, {
    integrity,
    cache: /-[\da-f]{10}\./.test(name) ? "force-cache" : "reload",
  }).catch(() => fetch(name, { integrity, cache: "reload" }));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return [name, response];
}

async function install(): Promise<void> {
  // Some hosts add to every page that they serve, so index.html is known by its script and not by its hash.
  const index = await download(INDEX);
  if (!(await index[1].clone().text()).includes(SCRIPT)) throw new Error("index.html is from another build");
  const files = await Promise.all(Object.entries(FILES).map(([name, integrity]) => download(name, integrity)));
  const cache = await caches.open(CACHE);
  await Promise.all([index, ...files].map(([name, response]) => cache.put(name, response)));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  // A tab that is still open needs the files of the build before this one. The keys come oldest first.
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const name = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const own = await caches.match(name, { cacheName: CACHE, ignoreVary: true });
  return own ?? (await caches.match(name, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(self.registration.scope)) event.respondWith(answer(event.request));
});
