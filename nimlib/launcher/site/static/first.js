// Runs before anything is drawn, in any browser however old, so it keeps to the oldest JavaScript.
(function () {
  var refusal =
    location.protocol === "file:"
      ? "The games cannot start from a file. Put this folder on a web host, or run: nimlib site --serve"
      : !(window.WebAssembly && WebAssembly.Tag && window.Worker && window.DecompressionStream) &&
        "This browser is too old for the games. They need Safari 16.4, Firefox 121 or Chrome 112, or later.";
  if (refusal) {
    var notice = document.getElementById("nim-site-news").appendChild(document.createElement("p"));
    notice.className = "nim-site-refusal";
    notice.setAttribute("role", "alert");
    notice.textContent = refusal;
  }

  var asked = /[?&]theme=(light|dark)/.exec(location.search);
  var device = matchMedia("(prefers-color-scheme: dark)");
  (device.onchange = function () {
    var dark = asked ? asked[1] === "dark" : device.matches;
    document.getElementById("nim-dark").media = dark ? "all" : "not all";
    document.body.setAttribute("data-jp-theme-light", String(!dark));
  })();
})();
