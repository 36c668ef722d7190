// Changes to the document. They touch only what differs, so selection and focus outlive a refresh.

// Characters that would reorder, hide or break up the text around them.
const STEERING = /[\p{Cc}\p{Bidi_Control}\u2028\u2029\u200b\ufeff]/gu;
const SHORT_ESCAPES = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

export const byId = (id) => document.getElementById(id);

export function printable(text) {
  const escape = (c) => SHORT_ESCAPES[c] ?? `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(STEERING, escape);
}

/** The one way by which text enters the page. */
export function setText(node, text) {
  const shown = printable(text);
  if (node.textContent !== shown) node.textContent = shown;
}

export function element(tag, className = '', text = '') {
  const node = document.createElement(tag);
  if (className) node.className = className;
  setText(node, text);
  return node;
}

export const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);

/** Keeps one child of a parent for each item, in the items' order, after any that it began with. */
export class KeyedList {
  #parent;
  #fixed;
  #view;
  #nodes = new Map();

  /** The view has key(item), create(item) and, where an item can change, update(node, item). */
  constructor(parent, view) {
    this.#parent = parent;
    this.#fixed = parent.children.length;
    this.#view = view;
  }

  show(items) {
    const wanted = new Map(items.map((item) => [this.#view.key(item), item]));
    for (const [key, node] of this.#nodes) {
      if (!wanted.has(key)) {
        node.remove();
        this.#nodes.delete(key);
      }
    }
    let next = this.#parent.children[this.#fixed] ?? null;
    for (const [key, item] of wanted) {
      const node = this.#nodes.get(key) ?? this.#view.create(item);
      this.#nodes.set(key, node);
      this.#view.update?.(node, item);
      if (node === next) next = next.nextElementSibling;
      else this.#place(node, next);
    }
  }

  nodeOf(item) {
    return this.#nodes.get(this.#view.key(item));
  }

  #place(node, next) {
    const focused = document.activeElement;
    this.#parent.insertBefore(node, next);
    if (node.contains(focused)) focused.focus({ preventScroll: true });
  }
}
