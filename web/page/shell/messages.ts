/** What the page and its worker say to each other. */
import type { Command, Game, Options } from "saddle";

export interface Job {
  command: Command | "position";
  game: Game;
  options: Options;
  /** The address of a blob, which lasts until the job is to stop. */
  flag: string;
}

export type Word = { progress: string } | { result: unknown } | { failure: string };
