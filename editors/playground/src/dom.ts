/** Makes an element. A string among its children is text, and never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function button(className: string, label: string, onClick: () => void): HTMLButtonElement {
  const made = element("button", className, label);
  made.addEventListener("click", ({ detail: clicks }) => {
    // The second half of a double click may land on a button that has just moved under the pointer.
    if (clicks <= 1) {
      onClick();
    }
  });
  return made;
}

/** Replaces only the children that differ, which spares the browser a layout at each keystroke. They have no listeners. */
export function redraw(parent: HTMLElement, children: HTMLElement[]): void {
  const before = Array.from(parent.children);
  for (const [i, child] of children.entries()) {
    const old = before[i];
    if (old === undefined) {
      parent.append(child);
    } else if (!old.isEqualNode(child)) {
      old.replaceWith(child);
    }
  }
  for (const surplus of before.slice(children.length)) {
    surplus.remove();
  }
}

/** Returns an element of index.html. */
export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`the page has no #${id}`);
  }
  return found;
}
