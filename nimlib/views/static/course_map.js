// The start page's links, which each host follows in its own way.
import { PARTS, h } from "./dom.js";
import { WORK, stored } from "./storage.js";

function lessonLink(look, page, ...children) {
  const hasJupyter = document.getElementById("jupyter-config-data");
  const href = encodeURIComponent(page) + (hasJupyter ? ".ipynb" : ".html");
  // Lab's address ends in the open notebook's path. Following a plain link would load Lab again.
  function openInLab({ currentTarget: link }) {
    const path = link.pathname.match(/\/tree\/(.*)/)?.[1];
    if (!path || !link.closest(".jp-NotebookPanel")) return;
    link.dataset.commandlinkerCommand = "docmanager:open";
    link.dataset.commandlinkerArgs = JSON.stringify({ path: decodeURIComponent(path) });
  }
  return h(`a.${look}`, { href, onclick: openInLab }, ...children);
}

PARTS["lesson-link"] = ({ attrs }) => lessonLink("nim-stop-name", attrs.page, h("span.nim-unseen", {}, `${attrs.label}. `), attrs.name);

PARTS["carry-on"] = ({ attrs: { onward, first, marked } }) => {
  const last = [stored(`${WORK}last`), ...marked].find((page) => Object.hasOwn(onward, page));
  const [page, title] = onward[last ?? first];
  return lessonLink("nim-carry-on", page, h("span", {}, last ? "Carry on where you left off" : "Start here"), " ", h("b", {}, title));
};
