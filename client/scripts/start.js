// Loads the page's wasm bundle, which its markup names, and then the service worker.
const root = document.documentElement;

/** @param {string} id */
const address = (id) => /** @type {HTMLLinkElement} */ (document.getElementById(id)).href;

if (!root.dataset.trouble) {
  try {
    /** @type {Bundle} */
    const bundle = await import(address("glue"));
    await bundle.default({ module_or_path: address("wasm") });
    bundle.start();
  } catch (error) {
    root.dataset.trouble = error instanceof WebAssembly.CompileError ? "too-old" : "load-failed";
    throw error;
  }
  // Only HTTPS has service workers, and a private window may refuse them. The open page needs none.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

export {};
