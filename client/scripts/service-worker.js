// Lets the installed page open with no network. Pages come from the network when it answers in time.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
const cacheName = `${scope} %version%`;
const patienceMs = 3000;
const playPaths = new RegExp("^({{ play_paths|join('|') }}|r/[^/?#]+)/?([?#]|$)");
const needed = [
  "./",
  "{{ file('styles/play.css') }}",
  "{{ file('scripts/prepare.js') }}",
  "{{ file('scripts/start.js') }}",
  "{{ file('scripts/worker.js') }}",
  "{{ file('play.js') }}",
  "{{ file('play.wasm') }}",
  "{{ file('play-later.wasm') }}",
  "{{ file('images/icon.svg') }}",
  "{{ file('wording/help.html') }}",
];

worker.addEventListener("install", (event) => {
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(needed)).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const path = event.request.url.slice(scope.length);
  if (path.startsWith("files/")) {
    event.respondWith(caches.match(event.request, { ignoreVary: true }).then((kept) => kept ?? fetch(event.request)));
  } else if (event.request.mode === "navigate" && playPaths.test(path)) {
    event.respondWith(page(event.request));
  }
});

async function takeOver() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== cacheName);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function page(request) {
  const fresh = fetch(request);
  /** @type {Promise<undefined>} */
  const late = new Promise((resolve) => setTimeout(resolve, patienceMs));
  const answer = await Promise.race([fresh.catch(() => undefined), late]);
  // A proxy answers with a 5xx for a server that is down.
  if (answer && answer.status < 500) return answer;
  const kept = await caches.match(scope, { cacheName, ignoreVary: true });
  if (!kept) return fresh;
  const html = (await kept.text()).replace('<base href="./">', `<base href="${scope}">`);
  return new Response(html, { headers: kept.headers });
}
