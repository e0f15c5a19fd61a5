/** Making elements. Text only ever goes in as text. */

type Child = Node | string | false | undefined;
type Properties<T> = Partial<Omit<T, "innerHTML" | "outerHTML" | "style">>;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export function find(selector: string, within: ParentNode = document): HTMLElement {
  const element = within.querySelector<HTMLElement>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

export function div(className: string, ...children: Child[]): HTMLDivElement {
  return h("div", { className }, ...children);
}

export function button(text: string, onclick: () => unknown, className = ""): HTMLButtonElement {
  return h("button", { type: "button", onclick, className }, text);
}

/** `choices` has the words for each value. */
export function select(
  label: string,
  choices: Record<string, string>,
  value: string,
  onChange: (value: string) => unknown,
): HTMLLabelElement {
  const options = Object.entries(choices).map(([key, words]) =>
    h("option", { value: key, selected: key === value }, words),
  );
  const menu = h("select", { onchange: () => onChange(menu.value), ariaLabel: label }, ...options);
  return h("label", { className: "field" }, h("span", {}, label), menu);
}

/** A list of things to do, which goes back to its title after each. */
export function menu(title: string, actions: Record<string, () => unknown>): HTMLSelectElement {
  const list = h(
    "select",
    { ariaLabel: title, className: "menu" },
    h("option", { value: "", hidden: true }, title),
    ...Object.keys(actions).map((name) => h("option", {}, name)),
  );
  list.onchange = () => {
    const act = actions[list.value];
    list.value = "";
    act();
  };
  return list;
}

export function checkbox(
  label: string,
  checked: boolean,
  onChange: (checked: boolean) => unknown,
): HTMLLabelElement {
  const box = h("input", { type: "checkbox", checked, onchange: () => onChange(box.checked) });
  return h("label", { className: "check" }, box, label);
}

export function editor(
  label: string,
  value: string,
  onInput: (text: string) => unknown,
): HTMLTextAreaElement {
  const area = h("textarea", {
    value,
    ariaLabel: label,
    spellcheck: false,
    autocapitalize: "off",
    wrap: "off",
  });
  area.oninput = () => onInput(area.value);
  return area;
}

/** Makes a part of a picture work as a button, by the keyboard too. */
export function pressable(element: SVGElement, label: string, onPress: () => unknown): void {
  Object.assign(element, { role: "button", ariaLabel: label, tabIndex: 0, onclick: onPress });
  element.onkeydown = (event) => {
    if (event.target !== element || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    onPress();
  };
}

/** Replaces the contents, and gives the focus to what now stands where it was. */
export function redraw(parent: HTMLElement, ...children: Node[]): void {
  const controls = (): HTMLElement[] =>
    Array.from(parent.querySelectorAll("button, input, [tabindex]"));
  const place = controls().findIndex((control) => control === document.activeElement);
  parent.replaceChildren(...children);
  if (place >= 0) (controls()[place] ?? controls().at(-1))?.focus({ preventScroll: true });
}

let noticeTimer = 0;

export function notify(text: string): void {
  find("#notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => find("#notice").replaceChildren(), 4000);
}
