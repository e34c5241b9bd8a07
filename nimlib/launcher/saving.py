"""A Jupyter server extension that saves a board as its picture.

A live widget in a saved notebook outlives its kernel, and then opens as "model not found".
"""

from typing import Any

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_pictures(notebook: dict[str, Any]) -> None:
    """Take our own live widgets out of the outputs. Anyone else's are left alone."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "nimlib" in output.get("metadata", {}):
                output["data"].pop(_WIDGET_VIEW, None)


def _before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_pictures(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
