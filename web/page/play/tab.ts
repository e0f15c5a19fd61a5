/** Play: a built-in game or one's own rules, against the computer. */
import type { Advice, Game, Position, Solution } from "saddle";
import rules from "../../../examples/connect4.lua";
import { button, checkbox, div, editor, h, redraw, select } from "../shell/dom.js";
import { json, position } from "../shell/engine.js";
import { download, openButton } from "../shell/files.js";
import { keep } from "../shell/state.js";
import { Trouble } from "../shell/trouble.js";
import { drawBoard, playersOn } from "./boards.js";
import { games, OWN, scripts } from "./games.js";
import { draw as drawMove, hasSecrets, moveBy, openMoves, recollection } from "./secrets.js";
import { hintOf, provenValue, standing } from "./words.js";

const example = {
  game: "connect4",
  rules,
  moves: [] as string[],
  level: "4",
  side: "0",
  values: false,
};
const levels = Object.fromEntries(Array.from({ length: 10 }, (_, i) => [i + 1, String(i + 1)]));
const sides = { 0: "First", 1: "Second", all: "Every side" };
const SECONDS = { move: 3, hint: 1, values: 2 };
/** So that a person sees each move before the next. */
const PAUSE_MILLISECONDS = 300;
const RULES_DELAY = 600;

export function playTab(linked: unknown): HTMLElement {
  const [state, save] = keep("play", example, linked);
  if (!Object.hasOwn(games, state.game)) Object.assign(state, { game: example.game, moves: [] });
  let at: Position | undefined;
  let shown: { hint?: string; held?: string; values: Map<string, string>; recalled: string[] } = {
    values: new Map(),
    recalled: [],
  };

  const area = editor("The rules", state.rules, (text) =>
    change({ rules: text, moves: [] }, RULES_DELAY),
  );
  const trouble = new Trouble(area);
  const [board, choices] = [div("table-top"), div("row choices")];
  const [status, remark, record] = [
    h("p", { className: "turn", role: "status" }),
    h("p", { className: "hint", role: "status" }),
    h("p", { className: "record" }),
  ];
  const ownRules = div(
    "own-rules",
    area,
    div(
      "row",
      openButton((text) => change({ rules: (area.value = text), moves: [] })),
      button("Download", () => download("game.lua", state.rules)),
    ),
  );

  const script = (): string | undefined =>
    state.game === OWN ? state.rules : scripts.get(state.game);
  function game(): Game {
    const text = script();
    return text === undefined ? state.game : { name: "game.lua", text };
  }
  /** Whose view is shown. With every side, it is nobody's between turns. */
  const viewer = (now: Position): number | undefined =>
    state.side !== "all" ? Number(state.side) : typeof now.turn === "number" ? now.turn : undefined;
  function visible(now: Position): string {
    if (!now.views) return now.drawing;
    if (state.side === "all" && now.turn === null)
      return now.views.map((view, player) => `${now.players[player]}\n${view}`).join("\n");
    return now.views[viewer(now) ?? -1] ?? "";
  }
  const isPersons = (turn: Position["turn"]): boolean =>
    typeof turn === "number" && (state.side === "all" || turn === Number(state.side));
  const play = (move: string): void => change({ moves: [...state.moves, move] });

  function change(changes: Partial<typeof example>, delay = 0, isEdit = true): void {
    save(changes, isEdit);
    at = undefined;
    ownRules.hidden = state.game !== OWN;
    trouble.afresh(() => trouble.attempt(advance), delay);
  }

  function draw(): void {
    if (!at) return;
    const now = at;
    const moves = isPersons(now.turn) ? now.moves : [];
    const choose = (move: string): unknown => at === now && play(move);
    const hold = (held?: string): void => {
      shown.held = held;
      draw();
    };
    redraw(
      board,
      drawBoard(state.game, {
        ...shown,
        at: { ...now, drawing: visible(now) },
        moves,
        last: state.moves.at(-1),
        isFlipped: state.side === "1",
        hold,
        play: choose,
      }),
    );
    const isListed =
      script() !== undefined ||
      state.game.startsWith("pig") ||
      /^pass$/i.test(moves[0]) ||
      (state.game.startsWith("chess") && shown.values.size > 0);
    const label = (move: string): string =>
      shown.values.has(move) ? `${move} · ${shown.values.get(move)}` : move;
    if (moves.length > 0 || now.turn === null)
      redraw(
        choices,
        ...(isListed ? moves : []).map((move) =>
          button(label(move), () => choose(move), move === shown.hint ? "hinted" : ""),
        ),
      );
    for (const choice of choices.children) choice.ariaDisabled = String(moves.length === 0);
    status.textContent = standing(
      { ...now, players: playersOn(state.game, now) },
      moves.length > 0,
    );
    record.textContent = now.views
      ? shown.recalled.join("\n")
      : openMoves(now, state.moves).join(" ");
  }

  async function findValues(player: number): Promise<void> {
    remark.textContent = "Solving…";
    const { moves = [] } = await json<Solution>("solve", game(), {
      moves: state.moves,
      all_moves: true,
      time: SECONDS.values,
    });
    for (const move of moves) {
      const value = provenValue(move, player);
      if (value) shown.values.set(move.move, value);
    }
    remark.textContent =
      shown.values.size === moves.length && moves.length > 0
        ? "Every value is proven. A win or a loss is in so many plies."
        : `${shown.values.size || "None"} of the moves could be proven in ${SECONDS.values} seconds.`;
    draw();
  }

  async function advance(): Promise<void> {
    const now = await position(game(), state.moves);
    const seat = now.views?.[viewer(now) ?? -1] === undefined ? undefined : viewer(now);
    const recalled = seat === undefined ? [] : await recollection(game(), state.moves, seat);
    [at, shown] = [now, { values: new Map(), recalled }];
    remark.textContent = "";
    draw();
    if (now.turn === null) return;
    if (isPersons(now.turn))
      return state.values && !hasSecrets(now) ? findValues(Number(now.turn)) : undefined;
    const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
    const move =
      now.turn === "chance"
        ? drawMove(now.moves, now.odds ?? [])
        : moveBy(
            await json<Advice>("best", game(), {
              moves: state.moves,
              level: Number(state.level),
              time: SECONDS.move,
            }),
          );
    await pause;
    if (move && at === now && board.isConnected)
      change({ moves: [...state.moves, move] }, 0, false);
  }

  async function hint(): Promise<void> {
    const now = at;
    if (!now || !isPersons(now.turn)) return;
    const advice = await json<Advice>("best", game(), { moves: state.moves, time: SECONDS.hint });
    shown.hint = advice.strategy ? undefined : (advice.best_move ?? undefined);
    remark.textContent = hintOf(advice);
    draw();
  }

  /** Goes back to before the person's last move. */
  async function undo(): Promise<void> {
    at = undefined;
    let count = state.moves.length - 1;
    while (count > 0 && !isPersons((await position(game(), state.moves.slice(0, count))).turn))
      count--;
    change({ moves: state.moves.slice(0, Math.max(count, 0)) });
  }

  ownRules.hidden = state.game !== OWN;
  trouble.afresh(() => trouble.attempt(advance));
  return div(
    "tool",
    div(
      "card inputs",
      select("Game", games, state.game, (name) => change({ game: name, moves: [] })),
      div(
        "row",
        select("Level", levels, state.level, (level) => change({ level })),
        select("You play", sides, state.side, (side) => change({ side })),
      ),
      checkbox("Show each move's proven value", state.values, (values) => change({ values })),
      ownRules,
      trouble.element,
      record,
    ),
    div(
      "card arena",
      status,
      board,
      choices,
      div(
        "row",
        button("Hint", () => trouble.attempt(hint)),
        button("Undo", () => trouble.afresh(() => trouble.attempt(undo))),
        button("New game", () => change({ moves: [] })),
      ),
      remark,
    ),
  );
}
