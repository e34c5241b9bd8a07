// The pupil's code as a notebook file, and back.

const sourceOf = (cell) => [cell.source].flat().join("");
const codeCells = (file) => file.cells.filter((cell) => cell.cell_type === "code");
const titleOf = (file) => file.cells.filter((cell) => cell.cell_type === "markdown").map(sourceOf).join("\n").match(/^# (.+)/m)?.[1].trim();
const lessonCall = (code) => code.match(/^[^#\n]*\bLesson\((.*?)\)/m)?.[1].replace(/[\s"']/g, "");

function downloadNotebook({ lesson, cells, name }) {
  const filled = lesson.cells.flatMap((original) => {
    const edited = cells.find(({ id }) => id === original.id);
    const added = cells.filter(({ after, code }) => after === original.id && code.trim());
    const blank = { cell_type: "code", metadata: {}, outputs: [], execution_count: null };
    return [edited ? { ...original, source: edited.code } : original, ...added.map(({ id, code }) => ({ ...blank, id, source: code }))];
  });
  const text = JSON.stringify({ ...lesson, cells: filled }, null, 1);
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
  element("a", { href, download: `${name}.ipynb` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The file's cells that differ from the lesson's own, each as {id, code, after}.
function codeInFile(text, fileName, { lesson, places }) {
  let file, theirs;
  try {
    file = JSON.parse(text);
    if (!file.cells.every(({ source }) => [source].flat().every((line) => typeof line === "string"))) throw new TypeError();
    theirs = codeCells(file).map((cell) => ({ id: cell.id, code: sourceOf(cell).replace(/\r\n?/g, "\n") }));
  } catch {
    throw new Error(`${fileName} is not a notebook, or it is damaged. Choose the .ipynb file that you downloaded.`);
  }
  // Every lesson gives its cells the same ids, so those cannot tell.
  const ourCall = lessonCall(codeCells(lesson).map(sourceOf).join("\n"));
  const theirCall = lessonCall(theirs.map(({ code }) => code).join("\n"));
  const isOurs = ourCall && theirCall ? ourCall === theirCall : titleOf(file) === titleOf(lesson);
  if (!isOurs) {
    const whose = titleOf(file) && titleOf(file) !== titleOf(lesson) ? `the lesson "${titleOf(file)}"` : "another lesson";
    throw new Error(`${fileName} belongs to ${whose}. Open it on that lesson's page.`);
  }

  const unmatched = new Map(codeCells(lesson).map((cell) => [cell.id, sourceOf(cell)]));
  const changes = [];
  let after = [...places.keys()][0];
  for (const cell of file.cells) {
    if (cell.cell_type !== "code") {
      if (places.has(cell.id)) after = cell.id;
      continue;
    }
    const { code } = theirs.shift();
    const id = unmatched.has(cell.id) ? cell.id : [...unmatched].find(([, source]) => source === code)?.[0];
    if (id === undefined) {
      if (code.trim()) changes.push({ id: cell.id, code, after });
    } else if (places.has(id)) {
      if (code !== unmatched.get(id)) changes.push({ id, code });
      after = id;
    }
    unmatched.delete(id);
  }
  return changes;
}

// Resolves to whether `yes` was pressed.
function askFirst(words, no, yes) {
  return new Promise((answered) => {
    const answers = [button(no, () => dialog.close()), yes && button(yes, () => dialog.close("yes"))];
    const dialog = element(
      "dialog",
      { className: "nim-site-box", ariaLabel: "Open a notebook", onclose: () => (dialog.remove(), answered(dialog.returnValue === "yes")) },
      element("p", {}, words),
      element("div", { className: "nim-code-tools" }, ...answers),
    );
    document.body.appendChild(dialog).showModal();
  });
}

async function openNotebook(file, notebook) {
  let changes;
  try {
    changes = codeInFile(await file.text(), file.name, notebook);
  } catch (fault) {
    return askFirst(`${fault.message} Nothing here has changed.`, "Close");
  }
  const isHere = ({ id, code, after }) => notebook.cells.some((cell) => cell.code === code && (cell.id === id || (after && cell.after === after)));
  changes = changes.filter((change) => !isHere(change));
  if (!changes.length) return askFirst(`${file.name} has no code that is not here already. Nothing has changed.`, "Close");
  const cells = changes.length === 1 ? "1 cell" : `${changes.length} cells`;
  const question = `Bring in the code from ${file.name}? It changes ${cells}. Nothing runs until you press Run.`;
  if (!(await askFirst(question, "No, keep this page", "Yes, bring it in"))) return;
  for (const { id, code, after } of changes) {
    const cell = notebook.cells.find((each) => each.id === id && Boolean(each.after) === Boolean(after));
    (cell ?? notebook.addCell(after)).replace(code);
  }
  notebook.say("Your code is back. Press Run all to use it.");
}
