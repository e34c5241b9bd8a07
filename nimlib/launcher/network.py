"""Choose a port, and find this computer's addresses without contacting another."""

import errno
import ipaddress
import os
import socket

import psutil

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"


def choose_port(wanted: int | None, usual: int) -> int:
    """The port that was asked for, or else the first free one from `usual` on."""
    for port in [wanted] if wanted else range(usual, usual + 50):
        try:
            # Both, because macOS and Windows let one program's loopback port shadow another's.
            for address in (LOOPBACK, EVERYWHERE):
                with socket.socket() as probe:
                    if os.name == "posix":  # a port that was only just given up is free
                        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                    probe.bind((address, port))
        except OSError as error:
            problem = "already in use" if error.errno == errno.EADDRINUSE else "not available"
        else:
            return port
    advice = "Choose another with --port" + (", or leave --port out." if wanted else ".")
    raise OSError(f"Port {wanted or usual} is {problem}. {advice}")


def own_addresses() -> list[str]:
    """The IPv4 addresses at which a classroom might reach this computer, likeliest first."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        ipaddress.IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    usable = [str(ip) for ip in found if not ip.is_loopback and not ip.is_link_local]
    # 172.x is usually a bridge to containers or virtual machines.
    return sorted(usable, key=lambda address: address.startswith("172."))
