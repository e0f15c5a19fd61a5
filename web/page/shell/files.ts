/** Opening a user's file, and giving one back. */
import type { Game, Options } from "saddle";
import { button, h, menu, notify } from "./dom.js";
import { run } from "./engine.js";
import type { Trouble } from "./trouble.js";

const LARGEST_FILE = 20 << 20;

export function openButton(onText: (text: string, name: string) => unknown): HTMLElement {
  const input = h("input", { type: "file", hidden: true });
  input.onchange = async () => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      if (file.size > LARGEST_FILE) notify(`${file.name} is past the limit of 20 MiB.`);
      else
        onText(
          new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()),
          file.name,
        );
    } catch {
      notify(`${file.name} is not UTF-8 text. Save it as that, or paste its contents.`);
    }
    input.value = "";
  };
  return h(
    "span",
    {},
    button("Open…", () => input.click()),
    input,
  );
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The working, in each format. `extra` has more entries. */
export function downloadMenu(
  name: string,
  problem: () => [Game, Options],
  trouble: Trouble,
  extra: Record<string, () => unknown>,
): HTMLElement {
  const entry = (ending: string, options: Options) => () =>
    trouble.attempt(async () => {
      const [game, chosen] = problem();
      download(`${name}.${ending}`, await run("explain", game, { ...chosen, ...options }));
    });
  return menu("Download", {
    SVG: entry("svg", { format: "svg" }),
    "LaTeX document": entry("tex", { format: "latex" }),
    "LaTeX fragment": entry("tex", { format: "latex", fragment: true }),
    "Beamer slides": entry("tex", { format: "beamer" }),
    JSON: entry("json", { format: "json" }),
    HTML: entry("html", { format: "html" }),
    ...extra,
  });
}
