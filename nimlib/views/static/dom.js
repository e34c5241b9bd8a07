// Keeps the page in step with a tree of {tag, attrs, children}. Elements are reused, so focus,
// typed text and live regions survive a redraw. Text is only ever text: nothing is parsed as HTML.

const FOCUSABLE = new Set(["button", "input", "select", "textarea", "summary", "a"]);

function h(name, attrs = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const all = [...classes, attrs.class].filter(Boolean).join(" ");
  return { tag, attrs: { ...attrs, class: all || null }, children: children.flat().filter(Boolean) };
}

function patchChildren(parent, nodes) {
  // Most elements hold nothing, or the same words as before.
  if (nodes.length < 2 && !nodes[0]?.tag && !parent.firstElementChild) {
    const text = nodes[0] ?? "";
    if (parent.textContent !== text) parent.textContent = text;
    return;
  }
  const seen = {};
  const keys = nodes.map((node) => {
    if (node.attrs?.key) return `${node.tag}:${node.attrs.key}`;
    const kind = node.tag ? `${node.tag}.${node.attrs.class?.split(" ")[0]}` : "text";
    return `${kind}#${(seen[kind] = (seen[kind] ?? 0) + 1)}`;
  });
  const wanted = new Set(keys);
  const kept = new Map();
  for (const child of [...parent.childNodes]) {
    if (wanted.has(child.nimKey)) kept.set(child.nimKey, child);
    else child.remove();
  }
  let next = parent.firstChild;
  nodes.forEach((node, index) => {
    const child =
      kept.get(keys[index]) ??
      (node.tag ? document.createElement(node.tag) : document.createTextNode(""));
    child.nimKey = keys[index];
    if (node.tag) patchElement(child, node);
    else if (child.data !== node) child.data = node;
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  });
}

function patchElement(element, { tag, attrs, children }) {
  const before = element.nimAttrs ?? {};
  element.nimAttrs = attrs;
  // Without this on each control, Lab's shortcuts fire through it: x would cut the cell.
  if (FOCUSABLE.has(tag) || "tabindex" in attrs) attrs["data-lm-suppress-shortcuts"] = "true";
  for (const name in { ...before, ...attrs }) {
    const value = attrs[name];
    if (value === before[name] || name === "key") continue;
    if (name.startsWith("on")) element[name] = value ?? null;
    else if (value == null || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  patchChildren(element, children);
  // What a person typed or chose stays until Python says something new, or is told of each change.
  if ("value" in attrs && (attrs.value !== before.value || attrs.onchange)) {
    element.value = attrs.value;
  }
}
