// The site's host for the widget. python.js, links.js and keeping.js are joined in front of this file.

// As much of anywidget's model as the widget uses.
class Activity {
  #listeners = { "change:view": new Set(), "msg:custom": new Set() };
  #stopListening;

  constructor(widget, python, number, el, firstView) {
    Object.assign(this, { widget, python, number, el, firstView });
    widget.initialize({ model: this });
    this.render();
  }

  // From the start, as a Python that has been started again needs.
  render() {
    this.#stopListening?.();
    this.el.replaceChildren();
    this.view = this.firstView;
    this.#stopListening = this.widget.render({ model: this, el: this.el });
  }

  retire() {
    this.#stopListening();
    this.el.inert = true;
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
  if (!views.length && !settings.page?.ids) return keepForOffline();
  const python = new Python(settings, () => {
    // An activity that starts at random differs from the one that was built into the page.
    for (const activity of activities) activity.send();
    setTimeout(keepForOffline, AFTER_FIRST_MOVE);
  });
  globalThis.nimlibHost = { hasPlay: links.game !== links.progress, isStarting: () => python.isStarting, share: (code) => showLink(links, python, code) };
  python.start();
  const places = [...document.querySelectorAll(".nim-site-activity")];
  const showActivity = (number, el, view) => new Activity(widget, python, number, el, view);
  const activities = places.map((el, number) => showActivity(number, el, views[number]));
  openLink(links, activities);
  addEventListener("hashchange", () => openLink(links, activities));
  return { python, activities, showActivity }; // for editor.js
}
