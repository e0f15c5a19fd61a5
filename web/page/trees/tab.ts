/** Trees: the text, its picture, and the steps of its search. */
import type { Game, Options } from "saddle";
import beer from "../../../examples/trees/beer-quiche.tree";
import bluff from "../../../examples/trees/bluff.tree";
import chance from "../../../examples/trees/chance.tree";
import entry from "../../../examples/trees/entry.tree";
import nim from "../../../examples/trees/ii-nim.tree";
import { view } from "../../../src/render/assets/viewer.js";
import { checkbox, div, editor, find, h, menu, pressable, redraw, select } from "../shell/dom.js";
import { json, run } from "../shell/engine.js";
import { download, downloadMenu, openButton } from "../shell/files.js";
import { keep } from "../shell/state.js";
import { chips, offeredOnly, type Settings, Trouble, TYPING_DELAY } from "../shell/trouble.js";
import { Undo } from "../shell/undo.js";
import { adopt, nodesIn } from "../shell/working.js";
import { nodePanel, type TreeNode } from "./edits.js";

const LAST_STEP = -1;
const alphaBeta = "# Max moves first.\n[[[3, 5], [6, 9]],\n [[1, 2], [0, -1]]]\n";
const example = {
  text: alphaBeta,
  algorithm: "",
  right_to_left: false,
  strict_cuts: false,
  fail_hard: false,
  settings: {} as Settings,
  step: LAST_STEP,
};
const examples = {
  "Alpha-beta": alphaBeta,
  Chance: chance,
  "II-Nim": nim,
  "Market entry": entry,
  "A bluff": bluff,
  "Beer and quiche": beer,
};
const algorithms = {
  "": "Automatic",
  alphabeta: "Alpha-beta",
  minimax: "Minimax",
  backward: "Backward induction",
};

const undo = new Undo<typeof example>();

export function treesTab(linked: unknown): HTMLElement {
  const [state, save] = keep("trees", example, linked);
  let selected: number | undefined;

  const area = editor("The tree", state.text, (text) => {
    undo.record(state, true);
    change({ text }, TYPING_DELAY);
  });
  const trouble = new Trouble(area, (name, value) =>
    change({ settings: { ...state.settings, [name]: value } }),
  );
  const [result, panel, inForce] = [div("result"), div(""), div("row")];

  function problem(): [Game, Options] {
    const { algorithm, right_to_left, strict_cuts, fail_hard } = state;
    const cuts = algorithm === "" || algorithm === "alphabeta" ? { strict_cuts, fail_hard } : {};
    const options = {
      as: "tree",
      algorithm: algorithm || undefined,
      right_to_left,
      ...cuts,
      ...offeredOnly(state.settings),
    };
    return [{ name: "the tree", text: state.text }, options as Options];
  }

  function change(changes: Partial<typeof example>, delay = 0): void {
    save({ ...changes, step: LAST_STEP });
    selected = undefined;
    panel.replaceChildren();
    trouble.afresh(update, delay);
  }

  function replaceText(text: string): void {
    undo.record(state, false);
    change({ text: (area.value = text) });
  }

  async function takeEdit(tree: TreeNode, isTyping: boolean): Promise<void> {
    const text = await run(
      "convert",
      { name: "the edit", text: JSON.stringify(tree) },
      { as: "tree", format: "tree" },
    );
    undo.record(state, isTyping);
    save({ text: (area.value = text), step: LAST_STEP });
    await update();
  }

  function highlight(index: number | undefined): void {
    selected = index;
    for (const node of nodesIn(result))
      node.ariaPressed = String(Number(node.dataset.node) === index);
    if (index === undefined) panel.replaceChildren();
  }

  function drawPanel(tree: TreeNode, index: number | undefined): void {
    highlight(index);
    if (index === undefined) return;
    const edited = (isTyping: boolean): void =>
      trouble.afresh(() => trouble.attempt(() => takeEdit(tree, isTyping)));
    const listener = {
      onTyping: () => edited(true),
      onReshape(next?: number) {
        drawPanel(tree, next);
        edited(false);
      },
      onDone() {
        result.querySelector<SVGElement>(`[data-node="${index}"]`)?.focus();
        highlight(undefined);
      },
    };
    redraw(panel, nodePanel(tree, index, listener));
  }

  async function openPanel(index: number): Promise<void> {
    drawPanel(
      await json<TreeNode>("convert", problem()[0], { as: "tree", root: problem()[1].root }),
      index,
    );
    panel.querySelector<HTMLElement>("input, select")?.focus();
  }

  function show(working: HTMLElement): void {
    result.replaceChildren(working);
    const viewer = working.querySelector<HTMLElement>(".viewer");
    // A tree with hidden information has one picture, and no steps.
    if (viewer) {
      find(".stage", viewer).tabIndex = 0;
      view(viewer, viewer, state.step === LAST_STEP ? Infinity : state.step, (shown, last) => {
        const step = shown === last ? LAST_STEP : shown;
        if (step !== state.step) save({ step }, false);
      });
    }
    for (const node of nodesIn(working)) {
      const name = (node.querySelector(".name") ?? node.querySelector(".payoff"))?.textContent;
      pressable(node, `Edit ${name}`, () =>
        trouble.attempt(() => openPanel(Number(node.dataset.node))),
      );
    }
  }

  async function update(): Promise<void> {
    inForce.replaceChildren(...chips(state.settings, (settings) => change({ settings })));
    const [game, options] = problem();
    const failure = await trouble.attempt(async () => {
      show(adopt(await run("explain", game, { ...options, format: "html" })));
      highlight(selected);
    });
    result.inert = failure !== undefined;
    // A tree that is too large to draw still has its answer.
    if (!failure?.includes("too large")) return;
    const answer = await run("solve", game, { as: "tree", root: options.root }).catch(
      () => undefined,
    );
    if (answer) Object.assign(result, { inert: false }).replaceChildren(h("pre", {}, answer));
  }

  const flag = (label: string, name: "right_to_left" | "strict_cuts" | "fail_hard"): HTMLElement =>
    checkbox(label, state[name], (checked) => change({ [name]: checked }));
  const loaders = Object.entries(examples).map(
    ([name, text]) => [name, () => replaceText(text)] as const,
  );
  trouble.afresh(update);
  return div(
    "tool",
    div(
      "card inputs",
      div(
        "row",
        menu("Examples", Object.fromEntries(loaders)),
        openButton((text) => replaceText(text)),
        ...undo.buttons(state, ({ text }) => change({ text: (area.value = text) })),
        downloadMenu("tree", problem, trouble, {
          "The tree itself": () => download("game.tree", state.text),
        }),
      ),
      area,
      trouble.element,
      inForce,
      h(
        "p",
        { className: "hint" },
        "Type lists such as [[3, 5], [2, 9]], a formula such as max(min(4, 7), 2), or an indented outline. Or click a node to edit it.",
      ),
      select("Search", algorithms, state.algorithm, (algorithm) => change({ algorithm })),
      div(
        "row",
        flag("Right to left", "right_to_left"),
        flag("Cut only when α > β", "strict_cuts"),
        flag("Fail-hard", "fail_hard"),
      ),
    ),
    div("card picture", panel, result),
  );
}
