// Runs before the page's own scripts, and keeps the figures that the page benchmark reports.
const figures = (window.figures = { playable: 0, shift: 0, longest: 0, longTasks: 0, taps: [] });

new PerformanceObserver((list) => {
  for (const { value } of list.getEntries()) figures.shift += value;
}).observe({ type: "layout-shift", buffered: true });

new PerformanceObserver((list) => {
  for (const { duration } of list.getEntries()) {
    figures.longTasks += 1;
    figures.longest = Math.max(figures.longest, duration);
  }
}).observe({ type: "longtask" });

// Playable means that a frame has been drawn with a pit that can be pressed.
new MutationObserver((_, observer) => {
  if (!document.querySelector("[data-pit]:not([aria-disabled])")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => (figures.playable = performance.now())));
}).observe(document, { subtree: true, childList: true, attributes: true });

// Whether seeds are already in the air in the first frame after a key.
addEventListener("keydown", () => requestAnimationFrame(() => figures.taps.push(!!document.querySelector("[data-held]"))));
