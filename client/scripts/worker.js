// The computer's thread. The first message brings the page's own bundle, and each later one a question.
self.onmessage = async (/** @type {MessageEvent<[string, WebAssembly.Module]>} */ { data: [glue, module] }) => {
  /** @type {Bundle} */
  const bundle = await import(glue);
  await bundle.default({ module_or_path: module });
  self.onmessage = (/** @type {MessageEvent<string>} */ { data }) => self.postMessage([data, bundle.think(data)]);
  self.postMessage([]);
};

export {};
