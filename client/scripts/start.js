// Loads the page's wasm bundle, which its markup names, and then the service worker.
const root = document.documentElement;

/** @param {string} id */
const address = (id) => /** @type {HTMLLinkElement} */ (document.getElementById(id)).href;

/**
 * @param {string} glue
 * @param {string} wasm
 */
async function load(glue, wasm) {
  /** @type {Bundle} */
  const bundle = await import(new URL(glue, document.baseURI).href);
  await bundle.default({ module_or_path: wasm });
  return bundle;
}

Object.assign(globalThis, {
  /**
   * @param {HTMLElement} element
   * @param {string} link
   */
  async drawQrCode(element, link) {
    element.replaceChildren();
    // The link itself still serves if the network has gone.
    const bundle = await load("{{file qr.js}}", "{{file qr.wasm}}").catch(() => undefined);
    element.innerHTML = bundle?.qr_code(link) ?? "";
  },
});

if (!root.dataset.trouble) {
  try {
    (await load(address("glue"), address("wasm"))).start();
  } catch (error) {
    root.dataset.trouble = error instanceof WebAssembly.CompileError ? "too-old" : "load-failed";
    throw error;
  }
  // Only HTTPS has service workers, and a private window may refuse them. The open page needs none.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

export {};
