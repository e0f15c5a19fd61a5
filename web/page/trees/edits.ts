/** Editing a tree by clicking. The changes are made to its JSON, which the library reads and writes. */
import { button, div, h, select } from "../shell/dom.js";

type Figure = number | string;

export interface TreeNode {
  label?: string;
  move?: string;
  player?: number | string;
  probability?: Figure;
  value?: Figure;
  payoffs?: Figure[];
  estimate?: Figure | Figure[];
  children?: TreeNode[];
  players?: string[];
}

interface Place {
  node: TreeNode;
  parent?: TreeNode;
}

function places(node: TreeNode, parent?: TreeNode): Place[] {
  return [{ node, parent }, ...(node.children ?? []).flatMap((child) => places(child, node))];
}

function firstLeaf(node: TreeNode): TreeNode {
  return node.children ? firstLeaf(node.children[0]) : node;
}

function newLeaf(like: TreeNode): TreeNode {
  const { payoffs } = firstLeaf(like);
  return payoffs ? { payoffs: payoffs.map(() => 0) } : { value: 0 };
}

/** Chance's moves become equally likely, since their sum must stay 1. */
function evenOut(node: TreeNode): void {
  for (const child of node.children ?? []) delete child.probability;
}

function moversOf(root: TreeNode): Record<string, string> {
  const players = root.players?.map((name, index) => [String(index), name] as const);
  return {
    ...(players ? Object.fromEntries(players) : { max: "Max", min: "Min" }),
    chance: "Chance",
  };
}

function setMover(node: TreeNode, mover: string): void {
  node.player = /^\d+$/.test(mover) ? Number(mover) : mover;
  evenOut(node);
}

function addChild(root: TreeNode, { node, parent }: Place): void {
  if (node.children) {
    const hasOdds = node.children[0].probability !== undefined;
    node.children.push({ ...newLeaf(node), probability: hasOdds ? 0 : undefined });
    return;
  }
  const movers = Object.keys(moversOf(root)).slice(0, -1);
  const children = [
    { value: node.value, payoffs: node.payoffs, estimate: node.estimate },
    newLeaf(node),
  ];
  Object.assign(node, { children, value: undefined, payoffs: undefined, estimate: undefined });
  setMover(node, movers[(movers.indexOf(String(parent?.player)) + 1) % movers.length]);
}

function field(label: string, value: string, onChange: (text: string) => void): HTMLElement {
  const input = h("input", { value, size: 6, oninput: () => onChange(input.value.trim()) });
  return h("label", { className: "field" }, h("span", {}, label), input);
}

export interface PanelListener {
  onTyping(): void;
  /** It is given the number that the node now has, or nothing if it is gone. */
  onReshape(index?: number): void;
  onDone(): void;
}

/** It changes `root` in place. */
export function nodePanel(root: TreeNode, index: number, listener: PanelListener): HTMLElement {
  const place = places(root).at(index);
  if (!place) return div("");
  const { node, parent } = place;
  const siblings = parent?.children ?? [];
  const rank = siblings.indexOf(node);
  const edit =
    <T>(change: (given: T) => unknown) =>
    (given: T) => {
      change(given);
      const now = places(root).findIndex((each) => each.node === node);
      listener.onReshape(now < 0 ? undefined : now);
    };
  const type = (change: (text: string) => unknown) => (text: string) => {
    change(text);
    listener.onTyping();
  };
  const swap = (other: number) =>
    edit<void>(() => ([siblings[rank], siblings[other]] = [siblings[other], node]));
  const numbers = (text: string): string[] => text.split(/[,;\s()]+/).filter(Boolean);
  return div(
    "panel row",
    node.children
      ? select(
          "Mover",
          moversOf(root),
          String(node.player),
          edit((mover: string) => setMover(node, mover)),
        )
      : node.payoffs
        ? field(
            "Payoffs",
            node.payoffs.join(", "),
            type((text) => (node.payoffs = numbers(text))),
          )
        : field(
            "Value",
            String(node.value ?? ""),
            type((text) => Object.assign(node, { value: text, estimate: undefined })),
          ),
    field(
      "Name",
      node.label ?? "",
      type((text) => (node.label = text || undefined)),
    ),
    parent &&
      field(
        "Move",
        node.move ?? "",
        type((text) => (node.move = text || undefined)),
      ),
    node.player === "chance" &&
      field(
        "Odds",
        node.children?.map((child) => child.probability).join(", ") ?? "",
        type((text) =>
          node.children?.forEach((child, i) => (child.probability = numbers(text)[i])),
        ),
      ),
    button(
      node.children ? "Add a move" : "Branch",
      edit<void>(() => addChild(root, place)),
    ),
    rank > 0 && button("Move left", swap(rank - 1)),
    rank >= 0 && rank + 1 < siblings.length && button("Move right", swap(rank + 1)),
    parent &&
      siblings.length > 1 &&
      button(
        "Delete",
        edit<void>(() => [siblings.splice(rank, 1), evenOut(parent)]),
      ),
    button("Done", () => listener.onDone()),
  );
}
