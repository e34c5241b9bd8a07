// A lesson about code shows it, though there is no editor here.

if (settings.show_code) {
  const listings = [...document.querySelectorAll(".jp-CodeCell .jp-InputArea-editor")];
  for (const listing of listings) listing.tabIndex = 0; // so that a keyboard can scroll a long line
  const textContent = "Here you can read the code and play the boards. To change the code, open this lesson in JupyterLab.";
  listings[0]?.closest(".jp-CodeCell").prepend(Object.assign(document.createElement("p"), { className: "nim-code-note", textContent }));
}
