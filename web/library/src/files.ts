/** Reading the files that come with the library. */

// Each is written out, so that a bundler finds it.
const files = {
  "saddle.wasm": () => new URL("./saddle.wasm", import.meta.url),
  "chess.net": () => new URL("./chess.net", import.meta.url),
  "connect4.net": () => new URL("./connect4.net", import.meta.url),
  "kalah.net": () => new URL("./kalah.net", import.meta.url),
  "othello.net": () => new URL("./othello.net", import.meta.url),
};

export type FileName = keyof typeof files;
export type FileReader = (name: FileName) => Promise<Uint8Array>;

export async function readOwnFile(name: FileName): Promise<Uint8Array> {
  const url = files[name]();
  if (url.protocol === "file:") {
    const module = "node:fs/promises";
    const fs = (await import(/* webpackIgnore: true */ /* @vite-ignore */ module)) as {
      readFile(url: URL): Promise<Uint8Array>;
    };
    return fs.readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot fetch ${name}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
