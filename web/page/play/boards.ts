/** Boards for the built-in games. Each is read from the library's own drawing, and knows no rules. */
import type { Position } from "saddle";
import { div, h } from "../shell/dom.js";

export interface BoardView {
  at: Position;
  /** Those that a person may play now. */
  moves: string[];
  last?: string;
  hint?: string;
  /** A few characters for a move's proven value. */
  values: Map<string, string>;
  isFlipped: boolean;
  /** In chess, the square of the piece in hand. */
  held?: string;
  hold: (square?: string) => void;
  play: (move: string) => void;
}

type Board = (view: BoardView) => HTMLElement;

function spot(
  view: BoardView,
  move: string,
  className: string,
  label: string,
  ...contents: (Node | string)[]
): HTMLElement {
  const isLegal = view.moves.includes(move);
  const value = isLegal && view.values.get(move);
  const marks = [
    className,
    isLegal && "legal",
    move === view.hint && "hinted",
    move === view.last && "last",
  ];
  return h(
    "button",
    {
      className: marks.filter(Boolean).join(" "),
      ariaLabel: value ? `${label}: ${value}` : label,
      ariaDisabled: String(!isLegal),
      tabIndex: isLegal ? 0 : -1,
      onclick: () => isLegal && view.play(move),
    },
    ...contents,
    value &&
      h(
        "small",
        { className: /^(win|\+)/.test(value) ? "good" : /^(loss|-)/.test(value) ? "bad" : "" },
        value,
      ),
  );
}

function squares(className: string, columns: number, cells: HTMLElement[]): HTMLElement {
  const board = div(`board ${className}`, ...cells);
  board.style.setProperty("--columns", String(columns));
  return board;
}

/** The rows of a drawing that have only marks in them, after any number. */
function rowsOf(at: Position, marks: string): string[][] {
  const row = new RegExp(`^ *\\d* +((?:[${marks}] *)+)$`);
  return at.drawing.split("\n").flatMap(
    (line) =>
      row
        .exec(line)
        ?.slice(1)
        .map((text) => text.trim().split(/ +/)) ?? [],
  );
}

const squareName = (column: number, row: number): string => String.fromCharCode(97 + column) + row;
const stone = (mark: string): HTMLElement =>
  h("i", { className: mark === "." ? "empty" : mark === "X" ? "first" : "second" });
const contentOf = (mark: string): string => (mark === "." ? "" : `, ${mark}`);

const connectFour: Board = (view) => {
  const rows = rowsOf(view.at, ".XO");
  const columns = rows[0].map((_, column) => {
    const marks = rows.map((row) => row[column]);
    const label = `Column ${column + 1}${marks.toReversed().map(contentOf).join("")}`;
    return spot(view, String(column + 1), "", label, ...marks.map(stone));
  });
  return squares("connect4", columns.length, columns);
};

const stones =
  (className: string, spell: (name: string) => string): Board =>
  (view) => {
    const rows = rowsOf(view.at, ".XO");
    const cells = rows.flatMap((marks, row) =>
      marks.map((mark, column) => {
        const name = spell(squareName(column, row + 1));
        return spot(view, name, "", name + contentOf(mark), stone(mark));
      }),
    );
    return squares(className, rows[0].length, cells);
  };

const PIECES: Record<string, [string, string]> = {
  k: ["♚", "king"],
  q: ["♛", "queen"],
  r: ["♜", "rook"],
  b: ["♝", "bishop"],
  n: ["♞", "knight"],
  p: ["♟\uFE0E", "pawn"],
};

/** A move is named by its squares, as in e2e4, and a promotion has a letter more. */
const chess: Board = (view) => {
  const cells = rowsOf(view.at, ".a-zA-Z")
    .slice(0, 8)
    .flatMap((marks, row) =>
      marks.map((mark, column) => {
        const name = squareName(column, 8 - row);
        const [glyph, kind] = PIECES[mark.toLowerCase()] ?? ["", ""];
        const colour = mark < "a" ? "white" : "black";
        const move = view.moves.find((each) => each.startsWith(`${view.held}${name}`));
        const isMovable = view.moves.some((each) => each.startsWith(name));
        const touches = (other?: string): boolean =>
          other?.slice(0, 2) === name || other?.slice(2, 4) === name;
        const classes = [
          (row + column) % 2 ? "dark" : "light",
          colour,
          move && "target",
          name === view.held && "held",
          touches(view.last) && "last",
          touches(view.hint) && "hinted",
        ];
        const choose = (): void =>
          move?.length === 4
            ? view.play(move)
            : view.hold(move ? move.slice(0, 4) : isMovable ? name : undefined);
        return h(
          "button",
          {
            className: classes.filter(Boolean).join(" "),
            ariaLabel: kind ? `${name}, ${colour} ${kind}` : name,
            tabIndex: move || isMovable ? 0 : -1,
            onclick: choose,
          },
          glyph,
        );
      }),
    );
  const promotions = view.moves.filter((move) => move.slice(0, 4) === view.held);
  return div(
    "",
    squares("chess", 8, view.isFlipped ? cells.reverse() : cells),
    div(
      "row",
      ...promotions.map((move) =>
        spot(view, move, "", PIECES[move[4]][1], `Promote to a ${PIECES[move[4]][1]}`),
      ),
    ),
  );
};

const kalah: Board = (view) => {
  const numbers = (pattern: RegExp): string[] =>
    Array.from(view.at.drawing.matchAll(pattern), (found) => found[1]);
  const holes = numbers(/\( *(\d+)\)/g);
  const width = holes.length / 2;
  const [north, south] = numbers(/\[ *(\d+)\]/g).map((seeds, i) =>
    h("b", { className: "store", title: `${view.at.players[1 - i]}'s store` }, seeds),
  );
  const cells = holes.map((seeds, i) => {
    const [player, hole] = i < width ? [1, width - i] : [0, i - width + 1];
    return spot(
      { ...view, last: undefined },
      player === view.at.turn ? String(hole) : "",
      "hole",
      `${view.at.players[player]} ${hole}, ${seeds} seeds`,
      seeds,
    );
  });
  return squares("kalah", width + 2, [
    north,
    ...cells.slice(0, width),
    south,
    ...cells.slice(width),
  ]);
};

/** A stick is taken along with all to its right. */
const nim: Board = (view) => {
  const piles = Array.from(
    view.at.drawing.matchAll(/pile (\d+):.*\((\d+)\)/g),
    ([, pile, count]) => {
      const sticks = Array.from(
        { length: Math.min(Number(count), 40) },
        (_, i) => Math.min(Number(count), 40) - i,
      );
      return div(
        "pile",
        h("span", {}, `Pile ${pile}`),
        ...sticks.map((taken) =>
          spot(
            { ...view, last: undefined },
            `${pile}:${taken}`,
            "stick",
            `Take ${taken} from pile ${pile}`,
            h("i"),
          ),
        ),
      );
    },
  );
  return div("nim", ...piles);
};

const pig: Board = (view) => {
  const scores = Array.from(
    view.at.drawing.matchAll(/^ *(\w+) +(\d+)(?: +and (\d+))?/gm),
    ([, player, score, turn]) =>
      div(
        turn ? "score moving" : "score",
        h("span", {}, player),
        h("b", {}, score),
        h("span", {}, turn ? `and ${turn} this turn` : "\u00a0"),
      ),
  );
  const face = /^[1-6]$/.test(view.last ?? "") ? "⚀⚁⚂⚃⚄⚅"[Number(view.last) - 1] : "";
  return div(
    "pig",
    scores[0],
    h("span", { className: "die", ariaLabel: face && `Rolled ${view.last}` }, face),
    scores[1],
  );
};

const plain: Board = (view) => h("pre", { className: "drawing" }, view.at.drawing);

const boards = new Map([
  ["connect4", connectFour],
  ["othello", stones("othello", (name) => name.toUpperCase())],
  ["tictactoe", stones("noughts", String)],
  ["mnk", stones("mnk", String)],
  ["chess", chess],
  ["kalah", kalah],
  ["nim", nim],
  ["pig", pig],
]);

/** Where the board has colours for the library's X and O. */
export function playersOn(game: string, at: Position): string[] {
  return game.startsWith("connect4")
    ? ["Red", "Yellow"]
    : /^(mnk|othello)/.test(game)
      ? ["Black", "White"]
      : at.players;
}

/** `game` is a built-in game's name, or anything else for one that draws itself. */
export function drawBoard(game: string, view: BoardView): HTMLElement {
  return (boards.get(game.split(":")[0]) ?? plain)(view);
}
