/** saddle, as WebAssembly: the commands of the command line, by the same names. */
import { type FileReader, readOwnFile } from "./files.js";
import { type Listener, Machine } from "./machine.js";
import { type Options, settingsOf } from "./options.js";
import type {
  Advice,
  ExerciseKind,
  Exercises,
  Explanation,
  Marks,
  Position,
  Solution,
} from "./results.js";

export type { FileName, FileReader } from "./files.js";
export { type Listener, SaddleError } from "./machine.js";
export type { Options } from "./options.js";
export type * from "./results.js";

/** A GAME such as "connect4" or "tree:[[3,5],[2,9]]", or what a file would hold, with its name. */
export type Game = string | { name: string; text: string };

export type Command =
  | "solve"
  | "explain"
  | "classify"
  | "best"
  | "eval"
  | "match"
  | "learn payoffs"
  | "check"
  | "count"
  | "convert"
  | "exercise"
  | "mark"
  | "games";

export interface Report {
  /** In the format that the options name; by default as the command line prints it. */
  text: string;
  /** A limit or the listener ended the work, and the text says how far it got. */
  stopped: boolean;
}

function naming(game: Game | undefined): object {
  return typeof game === "object" ? { game: game.name, text: game.text } : { game };
}

/** Each call holds its thread until it is done, so a page makes long ones in a worker. */
export class Saddle {
  private constructor(private readonly machine: Machine) {}

  /** By default the WebAssembly, and a network when it is first needed, come from beside this module. */
  static async load(read: FileReader = readOwnFile): Promise<Saddle> {
    const machine = new Machine(read);
    await machine.start();
    return new Saddle(machine);
  }

  run(command: Command, game?: Game, options: Options = {}, listener?: Listener): Promise<Report> {
    return this.machine.call({ command, ...naming(game), options: settingsOf(options) }, listener);
  }

  /** Any command's JSON. */
  async json<T = Record<string, unknown>>(
    command: Command,
    game?: Game,
    options?: Options,
    listener?: Listener,
  ): Promise<T> {
    const report = await this.run(command, game, { ...options, format: "json" }, listener);
    return JSON.parse(report.text) as T;
  }

  solve(game: Game, options?: Options, listener?: Listener): Promise<Solution> {
    return this.json("solve", game, options, listener);
  }

  explain(game: Game, options?: Options, listener?: Listener): Promise<Explanation> {
    return this.json("explain", game, options, listener);
  }

  best(game: Game, options?: Options, listener?: Listener): Promise<Advice> {
    return this.json("best", game, options, listener);
  }

  exercise(kind: ExerciseKind, options?: Options): Promise<Exercises> {
    return this.json("exercise", kind, options);
  }

  mark(game: Game, answer: string | object, options?: Options): Promise<Marks> {
    return this.json("mark", game, { ...options, answer });
  }

  /** Where a board game stands after the moves, and what may be played there. */
  position(game: Game, at: Pick<Options, "position" | "moves"> = {}): Promise<Position> {
    if (!game) return Promise.reject(new TypeError("position needs a game"));
    return this.machine.call({
      ...naming(game),
      ...settingsOf({ position: at.position, moves: at.moves ?? "" }),
    });
  }
}
