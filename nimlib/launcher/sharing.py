"""Invite a class in: the links for its network, and their QR codes."""

import html
import io
import os
import re
import sys

import segno

from .network import LOOPBACK, own_addresses

QR_PATH = "/join"
NO_NETWORK = "This computer is on no network."
_TEACHERS_LINK = re.compile(
    r'<a [^>]*?href="[^":#]*teach(?:er|ing\.md)[^>]*>(.*?)</a>', re.I | re.S
)

PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Join the lesson</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<style>
body {{ margin: 0; font: max(1rem, 3.2vmin)/1.3 system-ui; text-align: center }}
section {{ min-height: 100vh; display: grid; place-content: center; gap: 2vmin }}
h1, h2, p {{ margin: 0 1rem }}
img {{ width: min(62vh, 90vw); margin: auto }}
code {{ font-size: max(1rem, 3.5vw); font-weight: bold; overflow-wrap: anywhere }}
</style>
<main>{}</main></html>"""
INVITATION = """<section id="link-{number}">{heading}
<img src="{picture}" alt="A QR code of the link below"><p><code>{link}</code></p>
<p>{footer}</p></section>"""


def classroom_links(port: int, query: str = "") -> list[str]:
    """A link for each network that this computer is on, likeliest first."""
    return [f"http://{address}:{port}/{query}" for address in own_addresses()]


def is_this_computer(client_address: str | None, host: str) -> bool:
    """Whether a request is our own. `host` is its Host header, checked because any web site can
    point its own name at 127.0.0.1."""
    return client_address == LOOPBACK and host.partition(":")[0].lower() in (LOOPBACK, "localhost")


def qr_page(links: list[str]) -> str:
    """For the projector, a screenful to each link. Serve it at QR_PATH, to this computer only."""
    sections = []
    for number, link in enumerate(links, 1):
        heading = "<h1>Scan to play</h1>" if number == 1 else f"<h2>Or try link {number}</h2>"
        another = f'<a href="#link-{number + 1}">Not working? Try the next link.</a>'
        sections.append(
            INVITATION.format(
                number=number,
                heading=heading,
                picture=segno.make_qr(link).svg_data_uri(light="white", omitsize=True),
                link=html.escape(link),
                footer=another if number < len(links) else "Point your camera here, or type it.",
            )
        )
    return PAGE.format("".join(sections) or f"<section><h1>{NO_NETWORK}</h1></section>")


def invitation(links: list[str], port: int) -> str:
    """What to print. A terminal also gets the first link's QR code."""
    if not links:
        return NO_NETWORK
    lines = [
        f"Pupils open: {'  or  '.join(links)}",
        f"Its QR code, for the projector: http://{LOOPBACK}:{port}{QR_PATH}",
    ]
    if sys.stdout.isatty() and sys.stdout.encoding.lower() == "utf-8":
        drawing = io.StringIO()
        segno.make_qr(links[0]).terminal(drawing, border=2, compact=True)
        # It is drawn for a dark terminal. Windows' is dark, and may not know these colour codes.
        row = "{}" if os.name == "nt" else "\033[97;40m{}\033[0m"
        lines += map(row.format, drawing.getvalue().splitlines())
    return "\n".join(lines)


def without_teachers_links(page: str) -> str:
    """HTML for pupils. A paragraph that leads nowhere else goes, and other links become text."""

    def unless_only_for_teachers(paragraph: re.Match[str]) -> str:
        links = len(_TEACHERS_LINK.findall(paragraph[0]))
        return "" if links and links == paragraph[0].count("<a ") else paragraph[0]

    page = re.sub(r"<p>.*?</p>", unless_only_for_teachers, page, flags=re.DOTALL)
    return _TEACHERS_LINK.sub(r"\1", page)
