/** Games in which a person may not be shown everything. */
import type { Advice, Game, Position } from "saddle";
import { position } from "../shell/engine.js";

/** How many plies back a person is reminded of what they saw. */
const MOST_RECALLED = 40;

export const hasSecrets = (at: Position): boolean => at.views !== null || at.movers.length > 1;

/** Draws one of the moves by their odds. */
export function draw(moves: string[], odds: number[]): string {
  let left = Math.random();
  return moves.find((_, i) => (left -= odds[i]) < 0) ?? moves[odds.indexOf(Math.max(...odds))];
}

/** The library's own draw is the same each time, for the same seed. */
export function moveBy({ strategy, best_move }: Advice): string | null {
  if (!strategy) return best_move;
  return draw(
    strategy.map((each) => each.move),
    strategy.map((each) => Number(each.probability)),
  );
}

/** All but the choices of a turn that others have yet to make. */
export function openMoves(at: Position, moves: string[]): string[] {
  return moves.slice(0, moves.length - Math.max(0, at.movers.indexOf(Number(at.turn))));
}

/** A line for each of the player's moves, and for each view that differed from the one before. */
export async function recollection(game: Game, moves: string[], player: number): Promise<string[]> {
  const lines = [];
  let last = "";
  for (let ply = Math.max(0, moves.length - MOST_RECALLED); ply < moves.length; ply++) {
    const then = await position(game, moves.slice(0, ply));
    const view = then.views?.[player].trim().replace(/\s*\n\s*/g, "; ") ?? "";
    if (view && view !== last) lines.push(view);
    if (then.turn === player) lines.push(`You played ${moves[ply]}.`);
    last = view;
  }
  return lines;
}
