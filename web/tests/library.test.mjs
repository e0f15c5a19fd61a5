// The npm package, installed from its tarball, against the native program.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { built, native, root } from "./support.mjs";

const project = mkdtempSync(`${tmpdir()}/saddle-`);
after(() => rmSync(project, { recursive: true }));
const inProject = (program, ...words) =>
  execFileSync(program, words, { cwd: project, encoding: "utf8" });
writeFileSync(`${project}/package.json`, '{"type": "module"}');
inProject(
  "npm",
  "install",
  "--offline",
  "--no-audit",
  `${built}/${readdirSync(built).find((name) => name.endsWith(".tgz"))}`,
);
const { Saddle, SaddleError } = await import(`${project}/node_modules/saddle/index.js`);
const saddle = await Saddle.load();

const file = (name) => ({ name, text: readFileSync(`${root}examples/${name}`, "utf8") });
const steady = (text) => text.replace(/, "(seconds|compiled)": [^,}]+/g, "");

async function assertSame(command, game, options = {}) {
  const words = Object.entries(options).flatMap(([name, value]) => [
    `--${name.replaceAll("_", "-")}`,
    ...(value === true ? [] : [String(value)]),
  ]);
  const expected = native(command, game.name ? `${root}examples/${game.name}` : game, ...words);
  assert.equal(
    steady((await saddle.run(command, game, options)).text),
    steady(expected),
    `${command} ${game.name ?? game}`,
  );
}

function table(side, digits, pairs, seed) {
  let state = BigInt(seed);
  const number = () =>
    (((state = (state * 6364136223846793005n + 1442695040888963407n) % 2n ** 64n) >> 20n) % 199n) *
      7n ** BigInt(digits) +
    (state >> 60n) -
    99n;
  const row = () =>
    `[${Array.from({ length: side }, () => (pairs ? `(${number()}, ${number()})` : number())).join(", ")}]`;
  return `matrix:[${Array.from({ length: side }, row).join(", ")}]`;
}

test("trees and tables get the very answers of the native program", async () => {
  for (let seed = 0; seed < 8; seed++) {
    await assertSame("explain", `random-tree:3,4${seed % 2 ? ",chance" : ""}`, {
      seed,
      format: ["json", "html", "latex", "svg"][seed >> 1],
    });
    await assertSame("solve", table(3 + seed, 12 * (seed % 3), seed % 2, seed), { format: "json" });
  }
  await assertSame("solve", table(60, 0, false, 1), { format: "json" });
  await assertSame("solve", table(20, 40, false, 2), { format: "json" });
  await assertSame("solve", file("trees/bluff.tree"));
  await assertSame("solve", file("hidden/kuhn.lua"));
  await assertSame("explain", file("tables/prisoners-dilemma.csv"));
  for (const kind of ["alphabeta", "chance", "mixed", "dominance"])
    await assertSame("exercise", kind, { seed: 3, count: 2 });
});

test("searches visit the very nodes of the native program, by the same networks", async () => {
  for (const game of [
    "connect4",
    "othello",
    "kalah",
    "chess",
    "mnk:5,5,4",
    "pig:20",
    file("dots-and-boxes.lua"),
  ])
    await assertSame("best", game, { nodes: 20000, seed: 1, format: "json" });
  await assertSame("solve", "connect4:5x4", { all_moves: true, format: "json" });
  await assertSame("count", "chess", { depth: 3, format: "json" });
});

test("a network is read only once it is needed", async () => {
  const read = [];
  const own = await Saddle.load(
    async (name) => (read.push(name), readFileSync(`${built}/package/${name}`)),
  );
  await own.solve("connect4:4x4");
  await own.position("chess");
  assert.deepEqual(read, ["saddle.wasm"]);
  await Promise.all([own.best("kalah", { level: 1 }), own.best("kalah", { level: 2 })]);
  assert.deepEqual(read, ["saddle.wasm", "kalah.net"]);
});

test("a game can be played through its positions", async () => {
  assert.deepEqual((await saddle.position("pig", { moves: ["roll"] })).odds, Array(6).fill(1 / 6));
  const end = await saddle.position(file("connect4.lua"), { moves: "1 2 1 2 1 2 1" });
  assert.deepEqual([end.turn, end.payoffs, end.moves], [null, [1, -1], []]);
  await assert.rejects(saddle.position("tictactoe", { moves: "b2 b2" }), SaddleError);
});

test("a stop keeps what was proven, and a failure spoils nothing", async () => {
  const heard = [];
  const report = await saddle.run(
    "solve",
    "connect4:8x7",
    {},
    { onProgress: (status) => heard.push(status), shouldStop: () => heard.length > 0 },
  );
  assert.ok(report.stopped);
  await assert.rejects(saddle.solve("matrix:1,2;3,x"), {
    kind: "input",
    message: /row 2, column 2/,
  });
  await assert.rejects(saddle.solve("nim", { all_move: true }), /Did you mean .?all_moves/);
  await assert.rejects(
    saddle.solve("connect4:8x7", {}, { onProgress: () => assert.fail("thrown") }),
    /thrown/,
  );
  await assert.rejects(
    saddle.solve({ name: "x.lua", text: "while true do end" }, { time: 0.1 }),
    SaddleError,
  );
  await assert.rejects(saddle.solve({ name: "x.lua", text: "return io.open('x')" }), /global 'io'/);
  await assert.rejects(saddle.solve("game.so"), /no native code/);
  const deep = (levels) => `tree:${"[".repeat(levels)}1${"]".repeat(levels)}`;
  await saddle
    .explain(deep(4000), { levels: 1 })
    .catch((error) => assert.ok(error instanceof SaddleError));
  assert.equal((await saddle.explain(deep(500), { levels: 1 })).value, "1");
  assert.equal((await saddle.solve(deep(100_000))).value, "1");
});

test("each option in the types is one of the library's", () => {
  const help = ["solve", "explain", "best", "match", "count", "exercise", "mark", "learn payoffs"]
    .map((command) => native(...command.split(" "), "--help"))
    .join("");
  const names = Array.from(
    readFileSync(`${root}web/library/src/options.ts`, "utf8").matchAll(/^ {2}(\w+)\?:/gm),
    (found) => found[1],
  );
  assert.ok(names.length > 40);
  assert.deepEqual(
    names.filter((name) => !new RegExp(`--${name.replaceAll("_", "-")}\\s`).test(help)),
    [],
  );
});

test("the manual's program passes the type checker, and runs", () => {
  const [, program] = /```ts\n([^]*?)```/.exec(readFileSync(`${root}docs/web.md`, "utf8"));
  writeFileSync(`${project}/main.ts`, program);
  inProject(
    `${root}web/node_modules/.bin/tsc`,
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "main.ts",
  );
  const expected = Array.from(
    program.matchAll(/console\.log.*\/\/ (.*)/g),
    (found) => `${found[1]}\n`,
  ).join("");
  assert.equal(inProject(process.execPath, "main.js"), expected);
});
