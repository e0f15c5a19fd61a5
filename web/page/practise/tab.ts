/** Practise: an exercise to fill in, and its marks. */
import type { Exercise, ExerciseKind, Exercises, Marks, Options } from "saddle";
import { button, div, find, h, pressable, select } from "../shell/dom.js";
import { json, run } from "../shell/engine.js";
import { hashFor, keep } from "../shell/state.js";
import { Trouble } from "../shell/trouble.js";
import { adopt, nodesIn } from "../shell/working.js";

/** An answer's keys are those of `mark`, and nodes' names. */
const example = { kind: "alphabeta", seed: 1, answer: {} as Record<string, string> };
const kinds: Record<ExerciseKind, string> = {
  alphabeta: "Alpha-beta",
  minimax: "Minimax",
  chance: "Chance",
  "saddle-point": "Saddle points",
  mixed: "Mixed strategies",
  dominance: "Dominance",
};
const questions: Record<string, [label: string, form: string]> = {
  value: ["Value", "a number, or a fraction such as 1/3"],
  line: ["Best line", "letters, and then the leaf's value"],
  best_move: ["Best move", "a node's letter"],
  pruned: ["Branches cut", "click them, or type letters and leaves"],
  saddle_point: ["Saddle point", "such as R1, C2"],
  row: ["Row's probabilities", "such as 1/3, 2/3"],
  column: ["Column's probabilities", "such as 1/4, 3/4"],
  eliminated: ["Removed, in order", "such as R1, C3"],
  remaining: ["What remains", "such as R2, C2"],
};

const wordsIn = (text = ""): string[] => text.split(/[\s,;]+/).filter(Boolean);
const nameOf = (node: Element): string =>
  (node.querySelector(".name") ?? node.querySelector(".payoff"))?.textContent ?? "";
const isTree = (exercise: Exercise): boolean => exercise.game.startsWith("tree:");

function optionsFor({ kind }: Exercise): Options {
  return kind === "minimax" || kind === "chance" ? { algorithm: "minimax" } : {};
}

function workingLink(exercise: Exercise, step = -1): string {
  const text = exercise.game.replace(/^\w+:/, "");
  return isTree(exercise)
    ? hashFor("trees", { text, step, ...optionsFor(exercise) })
    : hashFor("tables", { text, mode: "pasted" });
}

function verdict(exercise: Exercise, { right, mistakes }: Marks): HTMLElement {
  const [first] = mistakes;
  if (right)
    return div(
      "verdict right",
      h("b", {}, "Right."),
      h("a", { href: workingLink(exercise) }, "See the working"),
    );
  const step = isTree(exercise) && first.step ? first.step : undefined;
  return div(
    "verdict wrong",
    h(
      "b",
      {},
      first.unreadable
        ? "Not understood:"
        : mistakes.length > 1
          ? `The first of ${mistakes.length} mistakes:`
          : "One mistake:",
    ),
    h("p", {}, first.text),
    h(
      "a",
      { href: workingLink(exercise, step) },
      step ? `See step ${step} of the working` : "See the working",
    ),
  );
}

export function practiseTab(linked: unknown): HTMLElement {
  const [state, save] = keep("practise", example, linked);
  const trouble = new Trouble();
  const [sheet, form, marks] = [div("sheet"), h("form"), h("div", { role: "status" })];
  const inputs = new Map<string, HTMLInputElement>();

  function answer(key: string, text: string): void {
    save({ answer: { ...state.answer, [key]: text } });
    marks.replaceChildren();
    showCuts();
  }

  function inputFor(key: string, label: string, placeholder = ""): HTMLInputElement {
    const input = h("input", {
      value: state.answer[key] ?? "",
      ariaLabel: label,
      placeholder,
      autocomplete: "off",
      spellcheck: false,
    });
    input.oninput = () => answer(key, input.value);
    inputs.set(key, input);
    return input;
  }

  function showCuts(): void {
    const cut = wordsIn(state.answer.pruned?.toUpperCase());
    for (const node of nodesIn(sheet)) {
      node.classList.toggle("skipped", cut.includes(nameOf(node)));
      node
        .querySelector("[role=button]")
        ?.setAttribute("aria-pressed", String(cut.includes(nameOf(node))));
    }
  }

  function toggleCut(name: string): void {
    const cut = wordsIn(state.answer.pruned?.toUpperCase());
    const text = (cut.includes(name) ? cut.filter((other) => other !== name) : [...cut, name]).join(
      ", ",
    );
    Object.assign(inputs.get("pruned") ?? {}, { value: text });
    answer("pruned", text);
  }

  /** Each space for a value takes typing, and each branch a click. */
  function enliven(node: SVGGElement, canCut: boolean): void {
    const slot = node.querySelector(".slot");
    const box = document.createElementNS("http://www.w3.org/2000/svg", "foreignObject");
    for (const name of ["x", "y", "width", "height"])
      box.setAttribute(name, slot?.getAttribute(name) ?? "0");
    if (slot) box.append(inputFor(nameOf(node), `Value at ${nameOf(node)}`));
    slot?.replaceWith(box);
    const shape = node.querySelector<SVGElement>(".shape");
    if (canCut && shape && node.dataset.node !== "0")
      pressable(shape, `Cut ${nameOf(node)}`, () => toggleCut(nameOf(node)));
  }

  async function mark(exercise: Exercise): Promise<void> {
    const given = Array.from(inputs, ([key, input]) => [key, input.value] as const).filter(
      ([key, text]) => text.trim() || exercise.asks.includes(key),
    );
    const options = { ...optionsFor(exercise), answer: Object.fromEntries(given) };
    const found = await json<Marks>("mark", exercise.game, options);
    for (const [key, input] of inputs) input.ariaInvalid = String(key === found.mistakes[0]?.key);
    marks.replaceChildren(verdict(exercise, found));
  }

  async function update(): Promise<void> {
    const [exercise] = (await json<Exercises>("exercise", state.kind, { seed: state.seed }))
      .exercises;
    const blank = adopt(
      await run("explain", exercise.game, { ...optionsFor(exercise), blank: true, format: "html" }),
    );
    inputs.clear();
    sheet.replaceChildren(
      h("p", { className: "task" }, exercise.task),
      div("working scroller", find(isTree(exercise) ? "svg" : "table", blank)),
    );
    for (const node of nodesIn(sheet)) enliven(node, exercise.asks.includes("pruned"));
    showCuts();
    const scroller = find(".scroller", sheet);
    scroller.scrollLeft = (scroller.scrollWidth - scroller.clientWidth) / 2;
    marks.replaceChildren();
    form.replaceChildren(
      ...exercise.asks.map((key) =>
        h(
          "label",
          { className: "field" },
          h("span", {}, questions[key][0]),
          inputFor(key, ...questions[key]),
        ),
      ),
      h("button", { className: "primary" }, "Mark"),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      void trouble.attempt(() => mark(exercise));
    };
  }

  function another(kind: string): void {
    save({ kind, seed: Math.floor(Math.random() * 1e9), answer: {} });
    trouble.afresh(() => trouble.attempt(update));
  }

  trouble.afresh(() => trouble.attempt(update));
  return div(
    "tool",
    div(
      "card inputs",
      div(
        "row",
        select("Topic", kinds, state.kind, another),
        button("Another", () => another(state.kind)),
      ),
      form,
      trouble.element,
      marks,
    ),
    div("card", sheet),
  );
}
