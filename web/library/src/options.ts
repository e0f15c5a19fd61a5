/** The command line's options, with _ for -. Those that name files have no use here. */
export interface Options {
  position?: string;
  moves?: string | readonly string[];
  as?: "tree" | "matrix" | "lua";
  comma?: "pair" | "decimal" | "thousands" | "separator";
  layout?: string;
  root?: "max" | "min";
  all_moves?: boolean;
  outcome?: boolean;
  all?: boolean;
  one?: boolean;
  approximate?: boolean;
  gap?: number;
  concept?: "nash" | "subgame-perfect" | "sequential" | "logit" | "correlated" | "commitment";
  tolerance?: number;
  dominance?: "strict" | "weak" | "none";
  profile?: string;
  algorithm?: "alphabeta" | "minimax" | "backward";
  depth?: number;
  nodes?: number | string;
  level?: number;
  first?: string;
  second?: string;
  games?: number;
  opening?: number;
  sprt?: string;
  weights?: "features" | "network";
  rounds?: number | string;
  noise?: number;
  method?: "ucb" | "exp3" | "regret-matching" | "fictitious-play";
  distinct?: boolean;
  up_to_symmetry?: boolean;
  right_to_left?: boolean;
  strict_cuts?: boolean;
  fail_hard?: boolean;
  bounds?: string;
  count?: number;
  size?: string;
  cuts?: number;
  deep_cut?: boolean;
  title?: string;
  students?: number;
  /** An object with any keys of explain or solve, a list of them for a class, or a file's text. */
  answer?: string | object;
  /** Seconds, or such as "100ms". */
  time?: number | string;
  memory?: string;
  seed?: number | bigint;
  format?:
    | "text"
    | "json"
    | "svg"
    | "html"
    | "dot"
    | "latex"
    | "beamer"
    | "tree"
    | "efg"
    | "csv"
    | "nfg"
    | "markdown";
  levels?: number;
  blank?: boolean;
  step?: number | "all";
  fragment?: boolean;
  math?: boolean;
}

function textOf(name: string, value: string | number | bigint | boolean | object): string {
  if (typeof value !== "object") return String(value);
  return name === "moves" && Array.isArray(value) ? value.join(" ") : JSON.stringify(value);
}

export function settingsOf(options: Options): Record<string, string> {
  const given = Object.entries(options) as [string, Options[keyof Options] | null][];
  return Object.fromEntries(
    given.flatMap(([name, value]) =>
      value === undefined || value === null
        ? []
        : [[name.replaceAll("_", "-"), textOf(name, value)]],
    ),
  );
}
