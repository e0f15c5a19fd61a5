/** The page's side of the worker: a queue of jobs, their progress, and the stop button. */
import type { Command, Game, Options, Position, Report } from "saddle";
import { find } from "./dom.js";
import type { Job, Word } from "./messages.js";

interface Waiting {
  job: Job;
  resolve: (result: unknown) => void;
  reject: (error: Error) => void;
}

/** What a job ends with when the problem has changed since. Nobody is told of it. */
export class Abandoned extends Error {}

const QUIET_MILLISECONDS = 400;
const PATIENCE_MILLISECONDS = 1500;
const bar = find("#progress");
const words = find("#progress span");
const queue: Waiting[] = [];
let worker: Worker | undefined;
let timers: number[] = [];

function hear(word: Word): void {
  if ("progress" in word) {
    words.textContent = word.progress;
    return;
  }
  const done = queue.shift();
  timers.forEach(clearTimeout);
  timers = [];
  bar.hidden = true;
  if (done) URL.revokeObjectURL(done.job.flag);
  if ("result" in word) done?.resolve(word.result);
  else done?.reject(new Error(word.failure));
  if (queue.length > 0) begin();
}

function end(failure: string): void {
  worker?.terminate();
  worker = undefined;
  hear({ failure });
}

function begin(): void {
  words.textContent = worker ? "Working…" : "Loading…";
  if (!worker) {
    worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Word>) => hear(data);
    worker.onerror = () => end("saddle could not be loaded. Check the connection, and reload.");
  }
  timers.push(setTimeout(() => (bar.hidden = false), QUIET_MILLISECONDS));
  worker.postMessage(queue[0].job);
}

/** The job ends with what it has. One that does not hear goes with its worker. */
function stop(): void {
  if (queue.length === 0) return;
  URL.revokeObjectURL(queue[0].job.flag);
  timers.push(setTimeout(() => end("stopped"), PATIENCE_MILLISECONDS));
}

export function abandon(): void {
  for (const waiting of queue) waiting.reject(new Abandoned());
  for (const waiting of queue.splice(1)) URL.revokeObjectURL(waiting.job.flag);
  stop();
}

function submit<T>(command: Job["command"], game: Game, options: Options): Promise<T> {
  return new Promise((resolve, reject) => {
    const job = { command, game, options, flag: URL.createObjectURL(new Blob()) };
    if (queue.push({ job, resolve: resolve as Waiting["resolve"], reject }) === 1) begin();
  });
}

export async function run(command: Command, game: Game, options: Options = {}): Promise<string> {
  return (await submit<Report>(command, game, options)).text;
}

export async function json<T>(command: Command, game: Game, options: Options = {}): Promise<T> {
  return JSON.parse(await run(command, game, { ...options, format: "json" })) as T;
}

export function position(game: Game, moves: string[]): Promise<Position> {
  return submit("position", game, { moves });
}

find("#progress button").onclick = stop;
