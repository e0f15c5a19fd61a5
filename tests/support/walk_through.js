// Uses the page in the frame as a reader would, and writes down what it shows.
"use strict";
window.addEventListener("load", () => {
  const frame = document.querySelector("iframe").contentWindow;
  const page = frame.document;
  const text = (selector) => Array.from(page.querySelectorAll(selector), (e) => e.textContent);
  const press = (key) => page.body.dispatchEvent(new frame.KeyboardEvent("keydown", { key, bubbles: true }));
  const click = (name) => page.querySelector(`[name=${name}]`).click();
  const lines = [];
  const note = (name) => {
    const cuts = page.querySelectorAll("g[data-node].cut").length;
    const line = page.querySelectorAll("g[data-node].line").length;
    lines.push(`${name}: ${text(".status")} | at ${text(".current .name")} | ` +
      `values ${text(".value").reverse()} | cuts ${cuts} | line ${line} | ${text(".sentence")}`);
  };

  note("opened");
  for (let i = 0; i < 8; i++) click("next");
  note("clicked");
  lines.push(`windows: ${text(".window").reverse().filter(Boolean).join(" ")}`);
  press("ArrowRight");
  note("right");
  press("ArrowLeft");
  note("left");
  click("back");
  note("back");
  press("End");
  note("end");
  press("Home");
  note("home");

  const fits = (box) => box.left >= 0 && box.right <= frame.innerWidth && box.bottom <= frame.innerHeight;
  const buttons = Array.from(page.querySelectorAll("button"), (button) => button.getBoundingClientRect());
  lines.push(`buttons reachable: ${buttons.every((box) => fits(box) && box.height >= 44)}`);
  lines.push(`page scrolls sideways: ${page.documentElement.scrollWidth > frame.innerWidth}`);
  lines.push(`room for the tree: ${page.querySelector(".stage").clientHeight > 200}`);
  lines.push(`whole tree in view: ${fits(page.querySelector("svg").getBoundingClientRect())}`);
  lines.push(`scripts: ${page.scripts.length}, bold: ${page.querySelectorAll("b").length}, ` +
    `fetched: ${frame.performance.getEntriesByType("resource").length}`);
  document.querySelector("pre").textContent = lines.join("\n");
});
