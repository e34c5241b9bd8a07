// The site's host for the widget. python.js, links.js and keeping.js are joined in front of this file.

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

export default function host(widget, { python: settings, views, links }) {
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
