/** What is said of a position and its moves. */
import type { Advice, MoveValue, Position } from "saddle";

export function standing(at: Position, isPersons: boolean): string {
  if (at.turn === "chance") return "Chance moves.";
  if (at.turn !== null) return `${at.players[at.turn]} to move${isPersons ? ": your turn." : "…"}`;
  const payoffs = at.payoffs ?? [];
  const winners = at.players.filter((_, player) => payoffs[player] === Math.max(...payoffs));
  const result =
    winners.length === 1 && payoffs.length > 1
      ? `${winners[0]} wins`
      : payoffs.length > 1
        ? "A draw"
        : "The game is over";
  const points = payoffs.some((payoff) => ![-1, 0, 1].includes(payoff))
    ? `, with payoffs ${payoffs.join(", ")}`
    : "";
  return `${result}${at.ending ? ` by ${at.ending}` : ""}${points}.`;
}

export function hintOf({ strategy, best_move, proven }: Advice): string {
  if (!strategy) return `Try ${best_move}${proven ? ", which is proven best" : ""}.`;
  const shares = strategy
    .map(({ move, probability }) => ({ move, percent: Math.round(100 * Number(probability)) }))
    .filter(({ percent }) => percent > 0)
    .sort((a, b) => b.percent - a.percent);
  if (shares.length === 1) return `Try ${shares[0].move}.`;
  return `Mix: ${shares.map(({ move, percent }) => `${move} ${percent}%`).join(", ")}.`;
}

/** For the player to move. Nothing, unless it is proven. */
export function provenValue(move: MoveValue, player: number): string | undefined {
  if (!move.proven) return undefined;
  const chance = move.win_probabilities?.[player];
  if (chance) {
    const [numerator, denominator = 1] = chance.split("/").map(Number);
    return `${((100 * numerator) / denominator).toFixed(1)}%`;
  }
  if (move.plies !== undefined) return `${move.outcome} in ${move.plies}`;
  if (move.exact && move.score) return `${move.score > 0 ? "+" : ""}${move.score}`;
  return move.outcome ?? move.payoffs?.[player];
}
