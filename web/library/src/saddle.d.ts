/** The module that Emscripten writes. bridge.c has these functions. */
export interface Bridge {
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
  listener: (kind: "stop" | "progress" | "note" | "print", text: string) => unknown;
  _bridge_allocate(size: number): number;
  _bridge_supply(name: number, bytes: number, length: number): void;
  _bridge_call(message: number): number;
}

export default function instantiate(settings: {
  wasmBinary: Uint8Array;
  locateFile: (name: string) => string;
}): Promise<Bridge>;
