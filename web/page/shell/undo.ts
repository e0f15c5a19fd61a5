/** Undo and redo. A tab keeps one for as long as the page is open. */
import { button } from "./dom.js";

const TYPING_PAUSE_MILLISECONDS = 1500;

export class Undo<State> {
  #earlier: State[] = [];
  #later: State[] = [];
  #typedAt = -Infinity;
  #buttons: HTMLButtonElement[] = [];

  /** Call it before a change. A run of typing counts as one. */
  record(state: State, isTyping: boolean): void {
    if (!isTyping || performance.now() > this.#typedAt + TYPING_PAUSE_MILLISECONDS)
      this.#earlier.push(structuredClone(state));
    this.#typedAt = isTyping ? performance.now() : -Infinity;
    this.#later.length = 0;
    this.#enable();
  }

  buttons(state: State, restore: (state: State) => void): HTMLButtonElement[] {
    const move = (from: State[], to: State[]) => () => {
      to.push(structuredClone(state));
      this.#typedAt = -Infinity;
      restore(from.pop() ?? state);
      this.#enable();
    };
    this.#buttons = [
      button("Undo", move(this.#earlier, this.#later)),
      button("Redo", move(this.#later, this.#earlier)),
    ];
    this.#enable();
    return this.#buttons;
  }

  #enable(): void {
    [this.#earlier, this.#later].forEach((states, i) =>
      this.#buttons[i]?.toggleAttribute("disabled", states.length === 0),
    );
  }
}
