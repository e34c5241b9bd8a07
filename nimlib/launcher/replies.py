"""Keeps Voilà and the site's build from waiting on a cell that has ended.

While a cell with `interact` runs, nbclient sends its output back to the kernel, on the socket where
it awaits the cell's reply. jupyter_client 8.10 sends behind asyncio's back, which uses up the
socket's one signal that a reply has come. Asking for the socket's events makes pyzmq look again.
"""

from typing import Any

import zmq
from jupyter_client.channels import AsyncZMQSocketChannel, ZMQSocketChannel


def _send_then_look(channel: AsyncZMQSocketChannel, message: dict[str, Any]) -> None:
    ZMQSocketChannel.send(channel, message)
    channel.socket.get(zmq.EVENTS)


def hear_replies() -> None:
    AsyncZMQSocketChannel.send = _send_then_look  # type: ignore[assignment]


class HearReplies:
    """Named in the template's conf.json, so that plain `voila` and Binder are mended too."""

    def __call__(self, notebook: object, resources: object) -> tuple[object, object]:
        hear_replies()
        return notebook, resources
