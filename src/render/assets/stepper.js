// Steps through a search. The picture arrives in its final state, and step 0 is before the start.
"use strict";
(function () {
  const byId = (id) => document.getElementById(id);
  const { steps, ends } = JSON.parse(byId("trace").textContent);
  const view = document.querySelector("main");
  const nodes = ends.map((end, place) => {
    const group = byId("n" + place);
    return {
      group,
      end,
      finalStyle: group.getAttribute("class"),
      value: group.querySelector(".value"),
    };
  });
  let shown = 0;

  function stateAfter(count) {
    const state = nodes.map(() => ({ value: "", seen: false, marked: false }));
    for (const step of steps.slice(0, count)) {
      state[step.node].seen = true;
      if (step.soFar) state[step.node].value = step.soFar;
      if (step.value) Object.assign(state[step.valued], { value: step.value, seen: true });
      for (const child of step.marks) {
        for (let place = child; place < nodes[child].end; place++) state[place].marked = true;
        if (!nodes[child].finalStyle.includes("skipped")) state[child].seen = true;
      }
    }
    return state;
  }

  function paint(node, place, known, step) {
    const finished = shown === steps.length;
    // Until the end, a choice is not known to be on the best line.
    const style = finished ? node.finalStyle : node.finalStyle.replace("line", "chosen");
    const classes = [known.marked || finished ? style : "", known.seen ? "" : "unseen"];
    if (step && !finished) {
      if (place === step.node) classes.push("current");
      else if (place === step.valued) classes.push("source");
      if (place <= step.node && step.node < node.end) classes.push("open");
    }
    node.group.setAttribute("class", classes.join(" ").trim());
    if (node.value) {
      node.value.textContent = known.value;
      node.value.classList.toggle("bound", /^[\u2264\u2265]/.test(known.value));
    }
  }

  function bringIntoView(place) {
    const box = nodes[place].group.querySelector(".shape").getBoundingClientRect();
    const frame = view.getBoundingClientRect();
    const margin = 60;
    if (box.left < frame.left + margin || box.right > frame.right - margin)
      view.scrollLeft += box.left - (frame.left + frame.right) / 2;
    if (box.top < frame.top || box.bottom > frame.bottom - margin)
      view.scrollTop += box.top - (frame.top + frame.bottom) / 2;
  }

  function show(number) {
    shown = Math.max(0, Math.min(steps.length, number));
    const step = steps[shown - 1];
    stateAfter(shown).forEach((known, place) => paint(nodes[place], place, known, step));
    byId("status").textContent = `Step ${shown} of ${steps.length}${step ? step.status : ""}`;
    byId("sentence").textContent = step ? step.text : "Press Next, or use the arrow keys.";
    byId("slider").value = shown;
    byId("first").disabled = byId("back").disabled = shown === 0;
    byId("next").disabled = byId("last").disabled = shown === steps.length;
    bringIntoView(step ? (step.value ? step.valued : step.node) : 0);
  }

  const moves = {
    first: () => show(0),
    back: () => show(shown - 1),
    next: () => show(shown + 1),
    last: () => show(steps.length),
  };
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
  for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);
  document.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    moves[keys[event.key]]();
  });
  byId("slider").max = steps.length;
  byId("slider").addEventListener("input", (event) => show(Number(event.target.value)));
  byId("fit").addEventListener("click", () => {
    byId("fit").textContent = view.classList.toggle("fit") ? "Zoom" : "Fit";
    show(shown);
  });
  show(Number(location.hash.slice(1)) || 0);
})();
