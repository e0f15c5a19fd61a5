/** A tab's state lives in the address, so that a link or a reload has it, and in local storage. */

const LONGEST_LINK = 100_000;
const ADDRESS_DELAY = 350;
let hash = "";
let addressTimer = 0;

function parse(text: () => string | null): unknown {
  try {
    return JSON.parse(text() ?? "null");
  } catch {
    return null;
  }
}

export function readAddress(): { tab: string; linked: unknown } {
  clearTimeout(addressTimer);
  const [tab, ...rest] = location.hash.slice(1).split("/");
  return { tab, linked: parse(() => decodeURIComponent(rest.join("/"))) };
}

export function hashFor(tab: string, state: object): string {
  return `#${tab}/${encodeURIComponent(JSON.stringify(state))}`;
}

export function currentLink(): string | undefined {
  return hash.length > LONGEST_LINK ? undefined : location.href.split("#")[0] + hash;
}

/** Anyone may have written a link, so only what has the type of the example is taken. */
function isLike(value: unknown, example: unknown): boolean {
  if (Array.isArray(example))
    return Array.isArray(value) && value.every((item) => isLike(item, example[0] ?? ""));
  if (typeof example !== "object") return typeof value === typeof example;
  return (
    typeof value === "object" &&
    value !== null &&
    Object.values(value).every((item) => typeof item === "string")
  );
}

function writeAddress(): void {
  history.replaceState(null, "", hash.length > LONGEST_LINK ? hash.split("/")[0] : hash);
}

/** `isEdit` is false for what follows by itself, or only looks, such as a step. */
export type Save<State> = (change: Partial<State>, isEdit?: boolean) => void;

/** A link leaves the work that is stored as it is, until it is edited. */
export function keep<State extends object>(
  tab: string,
  example: State,
  linked: unknown,
): [State, Save<State>] {
  const key = `saddle.${tab}`;
  const stored = parse(() => localStorage.getItem(key));
  let isOwn = !linked || JSON.stringify(linked) === JSON.stringify(stored);
  const given = Object(linked ?? stored) as Record<string, unknown>;
  const state = Object.fromEntries(
    Object.entries(example).map(([name, value]) => [
      name,
      isLike(given[name], value) ? given[name] : structuredClone(value),
    ]),
  ) as State;
  hash = hashFor(tab, state);
  const save: Save<State> = (change, isEdit = true) => {
    isOwn ||= isEdit;
    hash = hashFor(tab, Object.assign(state, change));
    // Browsers limit how often the address may change, so until then it points at the store.
    if (isOwn && location.hash !== `#${tab}`) history.replaceState(null, "", `#${tab}`);
    clearTimeout(addressTimer);
    addressTimer = setTimeout(writeAddress, ADDRESS_DELAY);
    try {
      if (isOwn) localStorage.setItem(key, JSON.stringify(state));
    } catch {
      writeAddress();
    }
  };
  return [state, save];
}
