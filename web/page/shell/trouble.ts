/** Showing the library's refusals: where the fault is, and a button for each setting that it offers. */
import { button, div, h } from "./dom.js";
import { Abandoned, abandon } from "./engine.js";

export type Settings = Record<string, string>;

const OFFERED = ["comma", "layout", "root", "levels", "depth", "algorithm"];

/** A link may have any others, which are not for it to set. */
export function offeredOnly(settings: Settings): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => OFFERED.includes(name)));
}

function selectLine(area: HTMLTextAreaElement, line: number): void {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).join("\n").length + Number(line > 1);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  area.scrollTop = ((line - 2) / lines.length) * area.scrollHeight;
}

export class Trouble {
  readonly element = h("div", { className: "trouble", role: "alert" });
  #timer = 0;

  constructor(
    private readonly area?: HTMLTextAreaElement,
    private readonly onSetting?: (name: string, value: string) => void,
  ) {}

  show(message: string): void {
    const { area, onSetting } = this;
    const line = Number(/\b(?:line |row |\.lua:)(\d+)/.exec(message)?.[1]);
    const text = area?.value.split("\n")[line - 1];
    const offers = Array.from(message.matchAll(/(\w+): "([^"]+)"/g))
      .filter(([, name, value]) => onSetting && OFFERED.includes(name) && value !== "N")
      .map(([, name, value]) => button(`${name}: ${value}`, () => onSetting?.(name, value)));
    if (area?.checkVisibility() && text !== undefined)
      offers.unshift(
        button(`Line ${line}: ${text.trim().slice(0, 40)}`, () => selectLine(area, line), "line"),
      );
    this.element.replaceChildren(h("p", {}, message), div("row", ...offers));
  }

  /** Does the work, and shows its failure. Returns the message, if there is one. */
  async attempt(work: () => Promise<unknown>): Promise<string | undefined> {
    this.element.replaceChildren();
    try {
      await work();
    } catch (error) {
      if (error instanceof Abandoned) return undefined;
      this.show((error as Error).message);
      return (error as Error).message;
    }
    return undefined;
  }

  /** Drops the work in hand, and begins this once the typing pauses. */
  afresh(work: () => Promise<unknown>, delay = 0): void {
    abandon();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.element.isConnected && void work(), delay);
  }
}

export const TYPING_DELAY = 200;

/** A chip for each setting in force, which takes it away. */
export function chips(settings: Settings, onChange: (settings: Settings) => void): HTMLElement[] {
  return Object.entries(offeredOnly(settings)).map(([name, value]) => {
    const others = Object.fromEntries(Object.entries(settings).filter(([other]) => other !== name));
    return button(`${name}: ${value} ×`, () => onChange(others), "chip");
  });
}
