// The site's host for the widget. python.js and links.js are joined in front of this file.

// As much of anywidget's model as the widget uses.
class Activity {
  #listeners = { "change:view": new Set(), "msg:custom": new Set() };

  constructor(number, el, view, python) {
    Object.assign(this, { number, el, view, python });
  }

  get = (name) => this[name];
  on = (event, listener) => this.#listeners[event].add(listener);
  off = (event, listener) => this.#listeners[event].delete(listener);

  // With no message, this only asks for the view.
  async send(message) {
    const { effect, view } = await this.python.ask({ activity: this.number, message });
    if (effect) for (const listener of this.#listeners["msg:custom"]) listener(effect);
    if (view === this.view) return;
    this.view = view;
    for (const listener of this.#listeners["change:view"]) listener();
  }
}

const AFTER_FIRST_MOVE = 1000; // so that fetching the rest of the course slows nobody's first answer

const keepForOffline = () =>
  navigator.serviceWorker?.register("offline.js").then((registration) => registration.update()).catch(() => {});

// When a rebuilt site has arrived, show it at once, unless somebody is at work on this page.
function reloadWhenRebuilt() {
  if (!navigator.serviceWorker?.controller || carriedCode()) return;
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  const stay = () => (navigator.serviceWorker.oncontrollerchange = null);
  for (const event of ["pointerdown", "keydown", "click", "hashchange"]) addEventListener(event, stay, { capture: true });
}

export default function host(widget, { python: settings, views, links }) {
  if (document.querySelector("#nim-site-news [role=alert]")) return;
  reloadWhenRebuilt();
  if (!views.length) return keepForOffline();
  const python = new Python(settings, () => {
    // An activity that starts at random differs from the one that was built into the page.
    for (const activity of activities) activity.send();
    setTimeout(keepForOffline, AFTER_FIRST_MOVE);
  });
  globalThis.nimlibHost = { isStarting: () => python.isStarting, share: (code) => showLink(links, python, code) };
  python.start();
  const places = [...document.querySelectorAll(".nim-site-activity")];
  const activities = places.map((el, number) => new Activity(number, el, views[number], python));
  for (const model of activities) {
    widget.initialize?.({ model });
    widget.render({ model, el: model.el });
  }
  openLink(links, activities);
  addEventListener("hashchange", () => openLink(links, activities));
}
