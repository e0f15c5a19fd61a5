/** The page: which tab is shown, and what the address says of it. */
import "../../src/render/assets/picture.css";
import "../../src/render/assets/viewer.css";
import "./styles/page.css";
import "./styles/results.css";
import "./styles/boards.css";
import { playTab } from "./play/tab.js";
import { practiseTab } from "./practise/tab.js";
import { find, notify } from "./shell/dom.js";
import { abandon } from "./shell/engine.js";
import { currentLink, readAddress } from "./shell/state.js";
import { tablesTab } from "./tables/tab.js";
import { treesTab } from "./trees/tab.js";

const tabs = new Map([
  ["trees", treesTab],
  ["tables", tablesTab],
  ["play", playTab],
  ["practise", practiseTab],
]);

function show(): void {
  const { tab, linked } = readAddress();
  const name = tabs.has(tab) ? tab : "trees";
  abandon();
  for (const link of document.querySelectorAll<HTMLAnchorElement>("header nav a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
    if (link.ariaCurrent) document.title = `${link.text} · saddle`;
  }
  find("main").replaceChildren((tabs.get(name) ?? treesTab)(linked));
}

async function copyLink(): Promise<void> {
  const link = currentLink();
  if (!link) return notify("This is too large for a link. Download it instead.");
  try {
    await navigator.clipboard.writeText(link);
    notify("Link copied.");
  } catch {
    prompt("Copy this link:", link);
  }
}

find("#link").onclick = copyLink;
addEventListener("hashchange", show);
show();
