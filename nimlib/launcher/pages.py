"""Voilà's part of the work: run a notebook in a fresh kernel and turn it into a page."""

import asyncio
import copy
import html
import logging
import os
from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial
from pathlib import Path
from typing import Any

import voila
from jinja2 import FileSystemBytecodeCache
from nbformat import NotebookNode
from nbformat.v4 import new_output
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.notebook_renderer import NotebookRenderer
from voila.utils import get_page_config

from .kernels import ThisPython
from .sharing import without_teachers_links
from .systems import holds_sockets

# All that widgets need. Without execute_request, a visitor cannot run code.
ALLOWED_MESSAGES = [
    "comm_open",
    "comm_close",
    "comm_msg",
    "comm_info_request",
    "kernel_info_request",
]


MISTAKE = """<p role="alert" style="border: 2px solid #c33; border-radius: 8px; padding: 1em">
{} The page stops here.</p>"""


class KernelDied(Exception):
    pass


def report_mistake(
    name: str, shared: bool, cell: NotebookNode, execute_reply: dict[str, Any], **_: Any
) -> None:
    """Say which cell failed, in the terminal and in its place. Visitors are shown no code."""
    which = f"Cell {cell.metadata.nimlib_place} of {name}"
    opening = cell.source.strip().splitlines()[0]
    error = "{ename}: {evalue}".format_map(execute_reply["content"])
    text = f"{which}, which begins `{opening}`, failed with {error.rstrip('.')}."
    logging.error("%s Mend it in JupyterLab, save, and reload the page.", text)
    shown = html.escape(f"{which} has a mistake. Tell your teacher." if shared else text)
    cell.outputs = [new_output("display_data", {"text/html": MISTAKE.format(shown)})]


class Pages:
    def __init__(self, folder: Path, scratch: Path, *, shared: bool) -> None:
        config = Config()
        config.VoilaConfiguration.template = "nimlib"
        config.VoilaConfiguration.kernel_spec_manager_class = ThisPython
        # The stock advice names flags that only `voila` has.
        config.VoilaExecutor.cell_error_instruction = "The terminal says more."
        # A restarted kernel would have none of its page's widgets.
        config.KernelManager.autorestart = False
        # Kernels that start together can race for a TCP port.
        if holds_sockets(scratch):
            config.KernelManager.transport = "ipc"

        # Not initialize(): a stray voila.json must not loosen what a shared room allows.
        self.app = Voila(config=config, root_dir=str(folder), connection_dir=str(scratch))
        self.app.log_level = logging.ERROR
        self.app.voila_configuration = VoilaConfiguration(parent=self.app)
        self.app.setup_template_dirs()
        self.settings = self.app.init_settings()
        self.kernels = self.app.kernel_manager
        self.kernels.allowed_message_types = ALLOWED_MESSAGES
        self.folder, self.shared = folder, shared
        self.starting = asyncio.Lock()  # held while a kernel exists but cannot yet be stopped
        self._compiled_templates = FileSystemBytecodeCache(str(scratch))
        self._page_config = get_page_config(
            "/", self.settings, self.app.log, self.app.voila_configuration
        )

    async def render(self, name: str, kernel_id: str, theme: str | None) -> AsyncGenerator[str]:
        """Start the kernel `kernel_id`, and yield the page piece by piece as its cells run."""
        app = self.app
        config = copy.deepcopy(app.config)
        config.VoilaExecutor.on_cell_error = partial(report_mistake, name, self.shared)
        renderer = NotebookRenderer(
            voila_configuration=app.voila_configuration,
            traitlet_config=config,
            notebook_path=name,
            template_paths=app.template_paths,
            config_manager=app.config_manager,
            contents_manager=app.contents_manager,
            base_url="/",
            kernel_spec_manager=app.kernel_spec_manager,
            page_config=self._page_config,
        )
        await renderer.initialize(theme=theme)
        for place, cell in enumerate(renderer.notebook.cells, 1):
            cell.metadata.nimlib_place = place  # before the template takes out Lab's cells
        # Voilà compiles its templates anew for every page, and the whole room waits meanwhile.
        renderer.exporter.environment.bytecode_cache = self._compiled_templates
        env = {**os.environ, "SERVER_SOFTWARE": f"voila/{voila.__version__}"}
        async with self.starting:
            await self.kernels.start_kernel(kernel_id=kernel_id, path="", env=env)
        kernel = self.kernels.get_kernel(kernel_id)
        pieces = renderer.generate_content_generator(kernel_id, kernel)
        try:
            async with aclosing(pieces):
                async for piece, _ in pieces:
                    if not await kernel.is_alive():
                        break  # Voilà would go on, and wait for each cell in turn
                    yield without_teachers_links(piece) if self.shared else piece
        except RuntimeError:  # which is all that a death during start-up raises
            if await kernel.is_alive():
                raise
        finally:
            # Voilà does this only for a page that runs to its end.
            if client := getattr(getattr(renderer, "executor", None), "kc", None):
                client.stop_channels()
        if not await kernel.is_alive():
            raise KernelDied(f"Python stopped while it was running {name}.")
