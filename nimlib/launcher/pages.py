"""Voilà's part of the work: run a notebook in a fresh kernel and turn it into a page."""

import asyncio
import logging
import os
from collections.abc import AsyncGenerator
from contextlib import aclosing
from pathlib import Path

import voila
from jinja2 import FileSystemBytecodeCache
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.notebook_renderer import NotebookRenderer
from voila.utils import get_page_config

from .kernelspec import ThisPython

# All that widgets need. Without execute_request, a visitor cannot run code.
ALLOWED_MESSAGES = [
    "comm_open",
    "comm_close",
    "comm_msg",
    "comm_info_request",
    "kernel_info_request",
]


class Pages:
    def __init__(self, folder: Path, scratch: Path) -> None:
        config = Config()
        config.VoilaConfiguration.template = "nimlib"
        config.VoilaConfiguration.kernel_spec_manager_class = ThisPython
        # A restarted kernel would have none of its page's widgets.
        config.KernelManager.autorestart = False
        # Kernels that start together can race for a TCP port. A socket's path must be short.
        if os.name == "posix" and len(os.fsencode(scratch)) < 50:
            config.KernelManager.transport = "ipc"

        # Not initialize(): a stray voila.json must not loosen what a shared room allows.
        self.app = Voila(config=config, root_dir=str(folder), connection_dir=str(scratch))
        self.app.log_level = logging.ERROR
        self.app.voila_configuration = VoilaConfiguration(parent=self.app)
        self.app.setup_template_dirs()
        self.settings = self.app.init_settings()
        self.kernels = self.app.kernel_manager
        self.kernels.allowed_message_types = ALLOWED_MESSAGES
        self.folder = folder
        self.starting = asyncio.Lock()  # held while a kernel exists but cannot yet be stopped
        self._compiled_templates = FileSystemBytecodeCache(str(scratch))
        self._page_config = get_page_config(
            "/", self.settings, self.app.log, self.app.voila_configuration
        )

    async def render(self, name: str, kernel_id: str, theme: str | None) -> AsyncGenerator[str]:
        """Start the kernel `kernel_id`, and yield the page piece by piece as its cells run."""
        app = self.app
        renderer = NotebookRenderer(
            voila_configuration=app.voila_configuration,
            traitlet_config=app.config,
            notebook_path=name,
            template_paths=app.template_paths,
            config_manager=app.config_manager,
            contents_manager=app.contents_manager,
            base_url="/",
            kernel_spec_manager=app.kernel_spec_manager,
            page_config=self._page_config,
        )
        await renderer.initialize(theme=theme)
        # Voilà compiles its templates anew for every page, and the whole room waits meanwhile.
        renderer.exporter.environment.bytecode_cache = self._compiled_templates
        env = {**os.environ, "SERVER_SOFTWARE": f"voila/{voila.__version__}"}
        async with self.starting:
            await self.kernels.start_kernel(kernel_id=kernel_id, path="", env=env)
        pieces = renderer.generate_content_generator(kernel_id, self.kernels.get_kernel(kernel_id))
        try:
            async with aclosing(pieces):
                async for html, _ in pieces:
                    yield html
        finally:
            # Voilà does this only for a page that runs to its end.
            if client := getattr(getattr(renderer, "executor", None), "kc", None):
                client.stop_channels()
