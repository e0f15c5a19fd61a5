/** The commands' JSON, as the manual has it. Keys that are not named here are there too. */

/** Exact, such as "-1/3". */
export type Rational = string;

interface Keys {
  [key: string]: unknown;
}

export interface Equilibrium extends Keys {
  /** For each player. A tree has them if its reduced table was made. */
  strategies?: Rational[][];
  payoffs: Rational[];
  /** In a tree: for each player and information set, a probability for each action. */
  behaviour?: Rational[][][];
  /** Likewise, a probability for each node. */
  beliefs?: (Rational[] | null)[][];
  subgame_perfect?: boolean | null;
}

export interface MoveValue extends Keys {
  move: string;
  proven: boolean;
  /** For the player to move. */
  outcome?: "win" | "draw" | "loss";
  score?: number;
  plies?: number;
  payoffs?: Rational[];
  win_probabilities?: Rational[];
}

export interface Solution extends Keys {
  exact: boolean;
  value?: Rational;
  payoffs?: Rational[];
  best_move?: string | null;
  line?: string[];
  proven?: boolean;
  outcome?: "win" | "draw" | "loss";
  moves?: MoveValue[];
  complete?: boolean;
  /** The most that the players together could gain by deviating. */
  gap?: Rational;
  value_bounds?: Rational[];
  equilibria?: Equilibrium[];
  pure_equilibria?: number[][];
}

export interface Step extends Keys {
  kind: string;
  text: string;
  node?: number;
  alpha?: Rational;
  beta?: Rational;
  value?: Rational | Rational[];
}

export interface Explanation extends Keys {
  value?: Rational;
  line?: string[];
  pruned?: number[][];
  leaves_visited?: (Rational | Rational[])[];
  steps: Step[];
}

export interface Advice extends Keys {
  best_move: string | null;
  /** With hidden information or simultaneous moves: what the move was drawn from. */
  strategy?: { move: string; probability: string }[];
  score: number;
  estimated: boolean;
  proven: boolean;
  line: string[];
  depth: number;
  nodes: number;
  seconds: number;
}

export interface Exercise {
  student: string | null;
  number: number;
  kind: ExerciseKind;
  game: string;
  task: string;
  asks: string[];
}

export type ExerciseKind =
  "alphabeta" | "minimax" | "chance" | "saddle-point" | "mixed" | "dominance";

export interface Exercises {
  title: string;
  exercises: Exercise[];
}

export interface Mistake {
  key: string;
  step: number | null;
  text: string;
  /** It was not understood, and so may be right. */
  unreadable: boolean;
}

export interface Marks {
  right: boolean;
  mistakes: Mistake[];
  students?: { student: string; exercise: number | null; right: boolean; mistakes: Mistake[] }[];
}

export interface Position {
  /** The game's name, with its parameters. */
  name: string;
  players: string[];
  /** A player from 0, "chance", or null once the game is over. */
  turn: number | "chance" | null;
  /** All who move in this turn. Each in order has `turn`, and no choice shows until the last. */
  movers: number[];
  moves: string[];
  /** Of each move, on chance's turn. */
  odds: number[] | null;
  /** For each player, once the game is over. */
  payoffs: number[] | null;
  /** Such as "stalemate", in a game that has words for it. */
  ending: string | null;
  /** Of the whole state. */
  drawing: string;
  /** With hidden information: all that each player may be shown. */
  views: string[] | null;
  /** On one line, as the option `position` takes it; empty if the game has no such form. */
  board: string;
}
