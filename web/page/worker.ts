/** Runs the library off the main thread, one job at a time. */
import { Saddle, SaddleError } from "saddle";
import type { Job, Word } from "./shell/messages.js";

let loading: Promise<Saddle> | undefined;
const say = (word: Word): void => postMessage(word);

/**
 * A busy worker hears no message, and memory can be shared only with headers that a static host
 * may not send. But it can read a blob's address, which the page revokes to say stop.
 */
function watcher(flag: string): () => boolean {
  const interval = 100;
  let lookedAt = performance.now();
  return () => {
    if (performance.now() < lookedAt + interval) return false;
    try {
      const request = new XMLHttpRequest();
      request.open("GET", flag, false);
      request.send();
    } catch {
      return true;
    }
    lookedAt = performance.now();
    return false;
  };
}

onmessage = async ({ data: job }: MessageEvent<Job>) => {
  try {
    const saddle = await (loading ??= Saddle.load());
    const listener = {
      shouldStop: watcher(job.flag),
      onProgress: (progress: string) => say({ progress }),
    };
    say({
      result:
        job.command === "position"
          ? await saddle.position(job.game, job.options)
          : await saddle.run(job.command, job.game, job.options, listener),
    });
  } catch (error) {
    if (!(error instanceof SaddleError)) loading = undefined;
    say({ failure: error instanceof Error ? error.message : String(error) });
  }
};
