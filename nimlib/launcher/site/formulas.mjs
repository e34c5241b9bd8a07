// Typeset one page's formulas for formulas.py: [latex, displayMode] in, {html} or {fault} out.
import { json } from "node:stream/consumers";
import katex from "./katex.mjs";

const macros = {}; // one formula's definitions hold in the next, as they do in Lab

function typeset([latex, displayMode]) {
  // Lab lets \newcommand define a name that is taken, and KaTeX has taken such names as \N.
  const lenient = latex.replace(/\\newcommand\s*(\{\\[a-zA-Z]+\}|\\[a-zA-Z]+)/g, "\\providecommand$1{}\\renewcommand$1");
  try {
    return { html: katex.renderToString(lenient, { displayMode, macros, globalGroup: true, strict: false }) };
  } catch (fault) {
    return { fault: fault.rawMessage ?? fault.message };
  }
}

console.log(JSON.stringify((await json(process.stdin)).map(typeset)));
