// ipywidgets' manager (8.1.9) waits two seconds for a widget, but does not look again after its last
// sleep. A board that arrives just then, as on a slow tablet, would say "model not found" for good.
// Voilà sets `jupyterapp` between starting the manager and asking it for the first widget.
Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app, writable: true });
    const manager = app.widgetManager;
    if (!manager) return;
    const find = manager.get_model.bind(manager);
    manager.get_model = (id) => find(id).catch((error) => (manager.has_model(id) ? find(id) : Promise.reject(error)));
  },
});
