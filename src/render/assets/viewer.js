// Steps through a search, in the page that `explain` writes and on the web page. The library has
// worked out every frame, so this only shows them.

/**
 * @typedef {[place: number, classes: string, value: string, window: string]} Look
 * @typedef {{ status: string, text: string, focus: number, changes: Look[] }} Frame
 */

/**
 * @param {HTMLElement} viewer
 * @param {HTMLElement | Document} keyboard where the arrow keys are heard
 * @param {number} first the step to begin at
 * @param {(step: number, last: number) => void} [onStep]
 */
export function view(viewer, keyboard, first, onStep) {
  const part = (/** @type {string} */ selector) =>
    /** @type {HTMLInputElement} */ (viewer.querySelector(selector));
  const frames = /** @type {Frame[]} */ (JSON.parse(part("script").textContent));
  const last = frames.length - 1;
  const stage = part(".stage");
  const slider = part("input");
  // Children are drawn before their parents.
  const nodes = Array.from(stage.querySelectorAll("[data-node]")).reverse();
  let shown = 0;

  function paint(/** @type {Look} */ [place, classes, value, window]) {
    const node = nodes[place];
    node.setAttribute("class", classes);
    node.querySelector(".value")?.replaceChildren(value);
    node.querySelector(".value")?.classList.toggle("bound", /^[\u2264\u2265]/.test(value));
    node.querySelector(".window")?.replaceChildren(window);
  }

  function bringIntoView(/** @type {Element} */ node) {
    const box = (node.querySelector(".shape") ?? node).getBoundingClientRect();
    const frame = stage.getBoundingClientRect();
    const margin = 60;
    if (box.left < frame.left + margin || box.right > frame.right - margin)
      stage.scrollLeft += box.left - (frame.left + frame.right) / 2;
    if (box.top < frame.top || box.bottom > frame.bottom - margin)
      stage.scrollTop += box.top - (frame.top + frame.bottom) / 2;
  }

  function show(/** @type {number} */ step) {
    shown = Math.max(0, Math.min(last, Math.trunc(step) || 0));
    const changes = frames.slice(0, shown + 1).flatMap((frame) => frame.changes);
    new Map(changes.map((look) => [look[0], look])).forEach(paint);
    part(".status").textContent = frames[shown].status;
    part(".sentence").textContent = frames[shown].text;
    slider.value = String(shown);
    // A disabled button would lose the keyboard's focus.
    for (const name of ["first", "back", "next", "last"]) {
      const isAtEnd = shown === (name === "first" || name === "back" ? 0 : last);
      part(`[name=${name}]`).ariaDisabled = String(isAtEnd);
    }
    bringIntoView(nodes[frames[shown].focus]);
    onStep?.(shown, last);
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    first: () => show(0),
    back: () => show(shown - 1),
    next: () => show(shown + 1),
    last: () => show(last),
    zoom() {
      part("[name=zoom]").textContent = stage.classList.toggle("zoomed") ? "Fit" : "Zoom";
      show(shown);
    },
  };
  /** @type {Record<string, string | undefined>} */
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
  for (const [name, act] of Object.entries(actions)) part(`[name=${name}]`).onclick = act;
  keyboard.onkeydown = (event) => {
    const name = keys[event.key];
    if (!name || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[name]();
  };
  slider.max = String(last);
  slider.oninput = () => show(Number(slider.value));
  show(first);
}
