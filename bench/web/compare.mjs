// Runs each job in the page's worker and natively, in turns, and compares the seconds that each reports.
import { readFileSync } from "node:fs";
import { native, root, startBrowser } from "../../web/tests/support.mjs";

const rounds = Number(process.argv[2]);
const script = `${root}examples/classics/checkers.lua`;
const jobs = [
  ["solve", "connect4", { moves: "251" }],
  ["solve", "kalah:6,3", {}],
  ["best", "connect4", { nodes: "1M", seed: 1 }],
  ["best", "othello", { nodes: "1M", seed: 1 }],
  ["best", "chess", { nodes: "500k", seed: 1 }],
  ["best", "mnk:9,9,5", { nodes: "500k", seed: 1 }],
  ["best", script, { nodes: "30k", seed: 1, compile: "off" }],
];

function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function inWorker(job) {
  window.worker ??= new window.Worker("worker.js", { type: "module" });
  window.worker.postMessage({ ...job, flag: URL.createObjectURL(new window.Blob()) });
  return new Promise(
    (resolve) => (window.worker.onmessage = ({ data }) => data.progress || resolve(data)),
  );
}

const { address, browser, stop } = await startBrowser();
const page = await browser.newPage();
await page.goto(address);
for (const [command, name, options] of jobs) {
  const game = name === script ? { name, text: readFileSync(name, "utf8") } : name;
  const words = Object.entries(options).flatMap(([option, value]) => [
    `--${option}`,
    String(value),
  ]);
  const times = [[], []];
  for (let round = 0; round < rounds; round++) {
    const web = JSON.parse(
      (await page.evaluate(inWorker, { command, game, options: { ...options, format: "json" } }))
        .result.text,
    );
    const own = JSON.parse(native(command, name, "--json", ...words));
    if (web.best_move !== own.best_move || web.score !== own.score)
      throw new Error(`${name}: the answers differ`);
    [web, own].forEach((answer, side) => times[side].push(answer.seconds));
  }
  const [web, own] = times.map(median);
  console.log(
    `${command} ${name.split("/").at(-1)}`.padEnd(24),
    `web ${web.toFixed(2)} s  native ${own.toFixed(2)} s  ${(web / own).toFixed(2)}x`,
  );
}
await stop();
