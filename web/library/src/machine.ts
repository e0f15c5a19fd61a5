/** One instance of the WebAssembly, and the messages to it. */
import type { FileName, FileReader } from "./files.js";
import instantiate, { type Bridge } from "./saddle.js";

export class SaddleError extends Error {
  override name = "SaddleError";
  constructor(
    message: string,
    /** "stopped" is for work that has no partial result. */
    readonly kind: "input" | "stopped" | "system",
  ) {
    super(message);
  }
}

/** A call holds its thread, and makes these calls as it goes. */
export interface Listener {
  /** Asked often. Once it is true, the call ends with what it has. */
  shouldStop?: () => boolean;
  onProgress?: (status: string) => void;
  /** A warning, which is no part of the result. */
  onNote?: (note: string) => void;
  /** What a script prints. */
  onPrint?: (text: string) => void;
}

interface Reply {
  failure?: { status: number; message: string };
}

const BAD_INPUT = 1;
const STOPPED = 3;

function copyIn(bridge: Bridge, contents: string | Uint8Array): number {
  const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
  const address = bridge._bridge_allocate(bytes.length);
  if (!address) throw new SaddleError("out of memory", "system");
  bridge.HEAPU8.set(bytes, address);
  return address;
}

export class Machine {
  #binary?: Uint8Array;
  #bridge?: Bridge;
  #last: Promise<unknown> = Promise.resolve();

  constructor(private readonly read: FileReader) {}

  async start(): Promise<Bridge> {
    this.#binary ??= await this.read("saddle.wasm");
    return (this.#bridge ??= await instantiate({ wasmBinary: this.#binary, locateFile: String }));
  }

  /** Calls take turns, since one may wait for a network. */
  call<T>(message: object, listener: Listener = {}): Promise<T> {
    const answer = this.#last.then(() => this.#callNow(message, listener));
    this.#last = answer.catch(() => undefined);
    return answer as Promise<T>;
  }

  async #callNow(message: object, listener: Listener): Promise<Reply> {
    const bridge = await this.start();
    const reply = this.#exchange(bridge, message, listener);
    if (!reply.failure) return reply;
    const { status, message: cause } = reply.failure;
    const kind = status === BAD_INPUT ? "input" : status === STOPPED ? "stopped" : "system";
    const wanted = kind === "system" && /(\w+\.net) has not been fetched$/.exec(cause)?.[1];
    if (!wanted) throw new SaddleError(cause, kind);
    const bytes = await this.read(wanted as FileName);
    bridge._bridge_supply(copyIn(bridge, wanted), copyIn(bridge, bytes), bytes.length);
    return this.#callNow(message, listener);
  }

  #exchange(bridge: Bridge, message: object, listener: Listener): Reply {
    let isStopped = false;
    bridge.listener = (kind, text) => {
      if (kind === "stop") return (isStopped ||= Boolean(listener.shouldStop?.()));
      return { progress: listener.onProgress, note: listener.onNote, print: listener.onPrint }[
        kind
      ]?.(text);
    };
    try {
      const address = bridge._bridge_call(copyIn(bridge, JSON.stringify(message)));
      if (!address) throw new SaddleError("out of memory", "system");
      return JSON.parse(bridge.UTF8ToString(address)) as Reply;
    } catch (error) {
      // The C was left halfway, so the next call starts afresh.
      this.#bridge = undefined;
      if (!(error instanceof RangeError && error.message.includes("stack"))) throw error;
      throw new SaddleError("this is nested too deeply for a browser's stack", "system");
    }
  }
}
