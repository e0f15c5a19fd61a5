/** Tables: a grid or any text, and its working. */
import type { Game, Options } from "saddle";
import sureLeft from "../../../examples/tables/penalty-sure-left.csv";
import penalty from "../../../examples/tables/penalty.csv";
import dilemma from "../../../examples/tables/prisoners-dilemma.csv";
import hands from "../../../examples/tables/rock-paper-scissors.csv";
import { button, checkbox, div, editor, h, menu } from "../shell/dom.js";
import { json, run } from "../shell/engine.js";
import { download, downloadMenu, openButton } from "../shell/files.js";
import { keep } from "../shell/state.js";
import { chips, offeredOnly, type Settings, Trouble, TYPING_DELAY } from "../shell/trouble.js";
import { Undo } from "../shell/undo.js";
import { adopt } from "../shell/working.js";
import { cellsOf, csvOf, gridOf, inputAt, resized, type TableJson } from "./grid.js";

const example = {
  cells: [
    ["Ann \\ Bob", "opera", "match", "home"],
    ["opera", "3, 2", "0, 0", "1, -1"],
    ["match", "0, 0", "2, 3", "1, -1"],
  ],
  /** It stands in for the cells while `mode` is "text", or "pasted" until it has been read. */
  text: "",
  mode: "grid",
  weak: false,
  settings: {} as Settings,
};
type State = typeof example;
const examples = {
  "Prisoner's dilemma": dilemma,
  "Penalty kick": penalty,
  "A sure left shot": sureLeft,
  "Rock, paper, scissors": hands,
};

const undo = new Undo<State>();

export function tablesTab(linked: unknown): HTMLElement {
  const [state, save] = keep("tables", example, linked);
  const area = editor("The table", state.text, (text) => type({ text }));
  const trouble = new Trouble(area, (name, value) => {
    const facts =
      name === "layout" && state.settings.layout ? `${state.settings.layout},${value}` : value;
    change({ settings: { ...state.settings, [name]: facts } });
  });
  const [result, grid, inForce] = [div("result"), div("scroller"), div("row")];
  const size = (): [number, number] => [
    state.cells.length - 1,
    (state.cells.at(0)?.length ?? 0) - 1,
  ];
  const resize = (words: string, rows: number, columns: number): HTMLElement =>
    button(words, () =>
      replace({ cells: resized(state.cells, size()[0] + rows, size()[1] + columns) }),
    );
  const sizers = div(
    "row",
    resize("+ Row", 1, 0),
    resize("− Row", -1, 0),
    resize("+ Column", 0, 1),
    resize("− Column", 0, -1),
  );
  const toggle = button("", () =>
    state.mode === "grid"
      ? replace({ mode: "text", text: csvOf(state.cells), settings: {} })
      : replace({ mode: "pasted" }),
  );
  const restore = (earlier: State): void => {
    change(earlier);
    drawInputs();
  };
  const paste = (text: string): void => replace({ text, mode: "pasted", settings: {} });

  function source(): [Game, Options] {
    if (state.mode !== "grid")
      return [
        { name: "the table", text: state.text },
        { as: "matrix", ...offeredOnly(state.settings) },
      ];
    const layout = "header,row-labels,no-margins,one-table,fractions";
    return [
      { name: "the table", text: csvOf(state.cells) },
      { as: "matrix", comma: state.settings.comma as Options["comma"], layout },
    ];
  }

  function problem(): [Game, Options] {
    const [game, options] = source();
    return [game, { ...options, dominance: state.weak ? "weak" : undefined }];
  }

  function drawInputs(): void {
    const isGrid = state.mode === "grid";
    state.cells = resized(state.cells, ...size());
    grid.replaceChildren(
      gridOf(
        state.cells,
        (row, column, text) =>
          type({ cells: state.cells.with(row, state.cells[row].with(column, text)) }),
        paste,
      ),
    );
    grid.hidden = sizers.hidden = !isGrid;
    area.hidden = isGrid;
    area.value = state.text;
    toggle.textContent = isGrid ? "As text" : "As a grid";
  }

  function change(changes: Partial<State>, delay = 0): void {
    save(changes);
    trouble.afresh(update, delay);
  }

  function type(changes: Partial<State>): void {
    undo.record(state, true);
    change(changes, TYPING_DELAY);
  }

  function replace(changes: Partial<State>): void {
    undo.record(state, false);
    change(changes);
    drawInputs();
  }

  async function work(): Promise<void> {
    if (state.mode === "pasted") {
      const cells = cellsOf(await json<TableJson>("convert", ...source()));
      save(cells ? { cells, mode: "grid", text: "", settings: {} } : { mode: "text" }, false);
      drawInputs();
    }
    const [game, options] = problem();
    try {
      result.replaceChildren(adopt(await run("explain", game, { ...options, format: "html" })));
    } catch (error) {
      if (!(error as Error).message.includes("too large")) throw error;
      result.replaceChildren(h("pre", {}, await run("solve", game, options)));
    }
  }

  async function update(): Promise<void> {
    for (const input of grid.querySelectorAll("input")) input.ariaInvalid = null;
    const failure = await trouble.attempt(work);
    inForce.replaceChildren(...chips(state.settings, (settings) => change({ settings })));
    result.inert = failure !== undefined;
    const [, row, column] = /row (\d+), column (\d+)/.exec(failure ?? "") ?? [];
    inputAt(grid, Number(row) - 1, Number(column) - 1)?.setAttribute("aria-invalid", "true");
  }

  const loaders = Object.entries(examples).map(
    ([name, text]) => [name, () => paste(text)] as const,
  );
  const ownFile = (): unknown =>
    trouble.attempt(async () =>
      download("table.csv", await run("convert", source()[0], { ...source()[1], format: "csv" })),
    );
  drawInputs();
  trouble.afresh(update);
  return div(
    "tool",
    div(
      "card inputs",
      div(
        "row",
        menu("Examples", Object.fromEntries(loaders)),
        openButton(paste),
        ...undo.buttons(state, restore),
        downloadMenu("table", problem, trouble, { "The table itself": ownFile }),
      ),
      grid,
      area,
      sizers,
      trouble.element,
      inForce,
      h(
        "p",
        { className: "hint" },
        "A pair such as 3, 1 is what each player gets. One number is what the column player pays the row player. Paste a whole table from a spreadsheet into any cell.",
      ),
      div(
        "row",
        toggle,
        checkbox("Weak dominance too", state.weak, (weak) => change({ weak })),
      ),
    ),
    div("card document", result),
  );
}
