// Runs before the first paint, in any browser however old: it sets the theme, and says why a browser cannot play.
(function () {
  var root = document.documentElement;
  var base = document.querySelector("base");
  // The page changes its address as it goes, and a relative base must not move with it.
  if (base) base.setAttribute("href", base.href);
  try {
    root.setAttribute("data-theme", localStorage.getItem("mancala.1.theme") || "auto");
  } catch (blocked) {
    root.setAttribute("data-theme", "auto");
  }
  var modern = window.CSS && CSS.supports("color", "color-mix(in srgb, red, red)") && CSS.supports("selector(:has(a))");
  if (typeof WebAssembly !== "object") root.setAttribute("data-trouble", "no-wasm");
  else if (!modern) root.setAttribute("data-trouble", "too-old");
})();
