/** A table as a spreadsheet's cells, of which the first row and column are labels. */
import { h } from "../shell/dom.js";

export type Cells = string[][];

export const LONGEST_SIDE = 30;

type Figure = number | string;

/** What `convert` writes. */
export interface TableJson {
  players: string[];
  labels: string[][];
  payoffs: (Figure | Figure[])[][];
}

/** Nothing, if it does not fit a grid. */
export function cellsOf({ players, labels, payoffs }: TableJson): Cells | undefined {
  if (players.length !== 2 || labels.some((side) => side.length > LONGEST_SIDE)) return undefined;
  const rows = payoffs.map((row, i) => [
    labels[0][i],
    ...row.map((cell) => [cell].flat().join(", ")),
  ]);
  return [[players.join(" \\ "), ...labels[1]], ...rows];
}

export function csvOf(cells: Cells): string {
  return cells
    .map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(",") + "\n")
    .join("");
}

export function resized(cells: Cells, rows: number, columns: number): Cells {
  const fresh = (row: number, column: number): string => {
    if (row === 0 || column === 0) return row ? `R${row}` : column ? `C${column}` : "";
    return cells.at(1)?.at(1)?.includes(",") ? "0, 0" : "0";
  };
  const length = (side: number): number => 1 + Math.max(1, Math.min(LONGEST_SIDE, side));
  return Array.from({ length: length(rows) }, (_, row) =>
    Array.from(
      { length: length(columns) },
      (_, column) => cells.at(row)?.at(column) ?? fresh(row, column),
    ),
  );
}

export function inputAt(
  grid: HTMLElement,
  row: number,
  column: number,
): HTMLInputElement | null | undefined {
  return grid.querySelectorAll("tr")[row]?.cells[column]?.querySelector("input");
}

function stepOf(event: KeyboardEvent, input: HTMLInputElement): [number, number] | undefined {
  if (event.key === "ArrowUp") return [-1, 0];
  if (event.key === "ArrowDown" || event.key === "Enter") return [1, 0];
  if (event.key === "ArrowLeft" && input.selectionStart === 0) return [0, -1];
  return event.key === "ArrowRight" && input.selectionEnd === input.value.length
    ? [0, 1]
    : undefined;
}

/** A paste of several cells is a whole new table. */
export function gridOf(
  cells: Cells,
  onInput: (row: number, column: number, text: string) => void,
  onPaste: (text: string) => void,
): HTMLElement {
  const table = h("table", { className: "cells" });
  const cellAt = (value: string, row: number, column: number): HTMLElement => {
    const input = h("input", {
      value,
      ariaLabel: `Row ${row + 1}, column ${column + 1}`,
      autocapitalize: "off",
      spellcheck: false,
    });
    input.oninput = () => onInput(row, column, input.value);
    input.onkeydown = (event) => {
      const step = event.shiftKey ? undefined : stepOf(event, input);
      const next = step && inputAt(table, row + step[0], column + step[1]);
      if (!next) return;
      event.preventDefault();
      next.focus();
      next.select();
    };
    input.onpaste = (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (!/[\t\n]/.test(text.trim())) return;
      event.preventDefault();
      onPaste(text);
    };
    return h(row && column ? "td" : "th", {}, input);
  };
  table.append(
    ...cells.map((line, row) =>
      h("tr", {}, ...line.map((value, column) => cellAt(value, row, column))),
    ),
  );
  return table;
}
