// Loads the page's wasm bundle, which its markup names, and then the service worker.
const root = document.documentElement;

/** @param {string} id */
const address = (id) => /** @type {HTMLLinkElement} */ (document.getElementById(id)).href;

/** @param {string} name */
const meta = (name) => document.querySelector(`meta[name=${name}]`)?.getAttribute("content");

/**
 * @param {string} glue
 * @param {string} wasm
 */
async function load(glue, wasm) {
  /** @type {[Bundle, WebAssembly.Module]} */
  const [bundle, module] = await Promise.all([
    import(new URL(glue, document.baseURI).href),
    WebAssembly.compileStreaming(fetch(wasm)),
  ]);
  return { bundle, module, exports: await bundle.default({ module_or_path: module }) };
}

/**
 * Keeps trying until the network lets it through.
 * @param {string} wasm
 * @returns {Promise<WebAssembly.Module>}
 */
function compileLater(wasm) {
  const again = () => new Promise((resolve) => setTimeout(resolve, 2000)).then(() => compileLater(wasm));
  return WebAssembly.compileStreaming(fetch(wasm)).catch(again);
}

/**
 * @param {HTMLElement} element
 * @param {string} link
 */
async function drawQrCode(element, link) {
  element.replaceChildren();
  element.dataset.link = link;
  // The link itself still serves if the network has gone.
  const qr = link && (await load("{{ file('qr.js') }}", "{{ file('qr.wasm') }}").catch(() => undefined));
  if (qr && element.dataset.link === link) element.innerHTML = qr.bundle.qr_code(link);
}

/**
 * Starts the computer's thread now, while there is still a network to load it from. Until then the page thinks itself.
 * @param {Bundle} bundle
 * @param {WebAssembly.Module} module
 */
function startComputer(bundle, module) {
  /** @type {(question: string, answer: (pit: unknown) => void) => void} */
  let askComputer = (question, answer) => void setTimeout(() => answer(bundle.think(question)));
  Object.assign(globalThis, { askComputer });
  const script = meta("worker");
  if (!script) return;
  const worker = new Worker(script, { type: "module" });
  worker.postMessage([address("glue"), module]);
  worker.onmessage = () => {
    askComputer = (question, answer) => {
      worker.onmessage = ({ data: [asked, pit] }) => asked === question && answer(pit);
      worker.postMessage(question);
    };
    Object.assign(globalThis, { askComputer });
  };
}

/**
 * Fetches markup that the first game does not need. What the element holds stays if that fails.
 * @param {Element} element
 */
async function fillLater(element) {
  const answer = await fetch(element.getAttribute("data-source") ?? "").catch(() => undefined);
  if (answer?.ok) element.innerHTML = await answer.text();
}

if (!root.dataset.trouble) {
  try {
    // Only the first page can do without the second download, and so leaves the network to the first.
    const later = meta("later") ?? "";
    const early = location.href !== document.baseURI && compileLater(later);
    const { bundle, module, exports } = await load(address("glue"), address("wasm"));
    Object.assign(globalThis, { drawQrCode });
    startComputer(bundle, module);
    bundle.start();
    const linked = (early || compileLater(later)).then((code) => WebAssembly.instantiate(code, { "": exports }));
    linked.then(bundle.extend, () => (root.dataset.trouble = "load-failed"));
  } catch (error) {
    root.dataset.trouble = error instanceof WebAssembly.CompileError ? "too-old" : "load-failed";
    throw error;
  }
  document.querySelectorAll("[data-source]").forEach(fillLater);
  // Only HTTPS has service workers, and a private window may refuse them. The open page needs none.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

export {};
