/** Taking a page that `explain` wrote into this one. Its styles are here already. */

export function adopt(html: string): HTMLElement {
  // The library escapes every "<" of a user's, so these are its own.
  const plain = html.replace(/<style>[^]*?<\/style>|<script type="module">[^]*?<\/script>/g, "");
  const { body } = new DOMParser().parseFromString(plain, "text/html");
  const working = document.createElement("div");
  working.className = "working";
  working.append(...body.childNodes);
  const viewer = working.querySelector("main");
  const section = Object.assign(document.createElement("section"), { className: "viewer" });
  section.append(...(viewer?.childNodes ?? []));
  viewer?.replaceWith(section);
  const title = working.querySelector("h1");
  title?.replaceWith(
    Object.assign(document.createElement("h2"), { textContent: title.textContent }),
  );
  return working;
}

/** The nodes of a tree's picture, from the root, and each before its children. */
export function nodesIn(working: HTMLElement): SVGGElement[] {
  working.querySelector("svg")?.setAttribute("role", "group");
  return Array.from(working.querySelectorAll<SVGGElement>("[data-node]")).reverse();
}
