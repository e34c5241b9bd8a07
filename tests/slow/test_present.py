"""`nimlib present`, against real servers and kernels but with no browser."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
import types
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
import websocket

from tests.servers import (
    PATIENCE,
    fetch,
    free_port,
    kernel_id,
    kernel_pid,
    present,
    serve,
    small_course,
    write_notebook,
)

LESSON = "voila/render/06_nim_sum.ipynb"
START = "voila/render/00_start_here.ipynb"
NIMLIB = [sys.executable, "-m", "nimlib.launcher"]


@pytest.fixture
def course(tmp_path, monkeypatch):
    folder = small_course(tmp_path / "my course")
    monkeypatch.chdir(folder)
    return folder


@contextmanager
def hurried_room(course, *args, **seconds):
    """A room whose waiting times are shortened, so that a test need not last half an hour."""
    port = free_port()
    script = f"from nimlib.launcher import cli, room; vars(room).update({seconds}); cli.main()"
    command = [sys.executable, "-c", script, "present", *args, "--port", port, "--no-browser"]
    with serve(command, port, course) as server:
        server.wait_for_output("Ready")
        yield server


def connect(server, page, query="", **options):
    port = int(server.url.split(":")[2].strip("/"))
    url = f"ws://127.0.0.1:{port}/api/kernels/{kernel_id(page)}/channels?session_id=s{query}"
    direct = socket.create_connection(("127.0.0.1", port), PATIENCE)  # whatever proxy is set
    return websocket.create_connection(url, PATIENCE, socket=direct, **options)


def send(connection, kind, **content):
    header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "s", "version": "5.3"}
    message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
    connection.send(json.dumps({**message, "channel": "shell"}))


def widgets(connection):
    """How many widgets the kernel has. It answers in order, so earlier messages are done."""
    send(connection, "comm_info_request")
    while (reply := json.loads(connection.recv()))["msg_type"] != "comm_info_reply":
        pass
    return len(reply["content"]["comms"])


def pids(server):
    return {kernel.pid for kernel in server.kernels()}


# Presenting on one computer


def test_present_serves_the_folder_on_loopback_only(course):
    with present(cwd=course) as server:
        assert not server.kernels()
        status, page = fetch(server.url)
        assert status == 200 and "Page 00_start_here" in page
        assert "on_click" not in page
        assert "Page teacher" in fetch(server.url + "voila/render/teacher.ipynb")[1]
        assert "theme-dark" in fetch(server.url + LESSON + "?theme=dark")[1]
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}

        for path in ("", LESSON, "voila/static/voila.js", f"api/kernels/{kernel_id(page)}"):
            assert fetch(server.url + path, Host="elsewhere.invalid")[0] == 403
        assert fetch(server.url + "voila/static/voila.js", Host="localhost:8866")[0] == 200
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            connect(server, page, origin="http://elsewhere.invalid")
        assert fetch(f"{server.url}voila/api/shutdown/{kernel_id(page)}", b"")[0] == 403  # XSRF


@pytest.mark.parametrize("command", ["lab", "present"])
def test_another_projects_python3_kernel_is_not_used(course, tmp_path, command):
    other = tmp_path / "jupyter" / "kernels" / "python3"
    other.mkdir(parents=True)
    spec = {"argv": ["no-such-python"], "display_name": "Other", "language": "python"}
    (other / "kernel.json").write_text(json.dumps(spec))
    env = {"JUPYTER_PATH": str(tmp_path / "jupyter"), "PATH": os.defpath, "JUPYTER_TOKEN": "t"}
    port = free_port()
    with serve([*NIMLIB, command, "--port", port, "--no-browser"], port, course, env=env) as server:
        if command == "lab":
            specs = json.loads(fetch(server.url + "api/kernelspecs?token=t")[1])["kernelspecs"]
            assert specs["python3"]["spec"]["argv"][0] == sys.executable
        else:
            assert f"python={sys.prefix}" in fetch(server.url)[1]


def test_a_broken_notebook_spoils_only_its_own_page(course):
    write_notebook(course / "07_fails.ipynb", code="1 / 0")
    (course / "08_damaged.ipynb").write_text("{")
    with present(7, "--class-size", 1, cwd=course) as server:
        assert server.output.count("A cell failed with ZeroDivisionError") == 1
        assert fetch(server.url + "voila/render/08_damaged.ipynb")[0] in (400, 500)
        assert "Page 06_nim_sum" in fetch(server.url + LESSON)[1]
        assert "Traceback" not in server.output


# The room


def test_a_room_counts_its_seats_as_they_get_ready(course):
    with present(6, "--class-size", 2, cwd=course) as server:
        counted = re.findall(r"\d of \d seats|Ready", server.output)
    assert counted == ["1 of 3 seats", "2 of 3 seats", "3 of 3 seats", "Ready"]


def test_ready_means_that_every_page_is_made_and_arriving_starts_no_kernel(course):
    slow = "import os, time; time.sleep(2); open(f'{os.getpid()}.ran', 'w').close()"
    write_notebook(course / "06_nim_sum.ipynb", code=slow + "; print(f'pid={os.getpid()}')")
    with hurried_room(course, 6, "--class-size", 2, QUIET=0) as server:
        warm = pids(server)
        assert len(warm) == 3  # two pupils and the teacher, and none for other lessons
        assert {int(path.stem) for path in course.glob("*.ran")} == warm
        with ThreadPoolExecutor() as pupils:
            pages = [page for _, page in pupils.map(fetch, [server.url] * 3)]
        assert {kernel_pid(page) for page in pages} == warm
        time.sleep(3)  # time enough for a refill, if there were one
        assert pids(server) == warm

        connect(server, pages[0]).close(websocket.STATUS_GOING_AWAY)
        server.wait_until(lambda: len(list(course.glob("*.ran"))) == 4, "refill the empty seat")
        assert pids(server) & warm == warm - {kernel_pid(pages[0])}


def test_nobody_gets_an_old_edition_or_a_dead_kernel(course):
    with hurried_room(course, 6, "--class-size", 1, QUIET=PATIENCE) as server:
        server.kernels()[0].kill()
        time.sleep(3)
        pages = [fetch(server.url)[1] for _ in range(2)]
        assert {kernel_pid(page) for page in pages} == pids(server)
    with present(6, "--class-size", 1, cwd=course) as server:
        write_notebook(course / "06_nim_sum.ipynb", "Second edition")
        assert "Second edition" in fetch(server.url)[1]


def test_a_full_room_says_so_until_a_seat_is_free(course):
    with hurried_room(course, 6, "--class-size", 1, CLAIM=3) as server:
        tabs = []
        for _ in range(4):  # the last two need the seats that were kept ready for lesson 6
            page = fetch(server.url + START)[1]
            tabs.append((kernel_pid(page), connect(server, page)))
        status, page = fetch(server.url)
        assert status == 503 and "room is full" in page
        assert pids(server) == {pid for pid, _ in tabs}

        tabs[0][1].shutdown()  # asleep
        server.wait_until(lambda: fetch(server.url)[0] == 200, "give up the sleeper's seat")
        assert pids(server) & {pid for pid, _ in tabs} == {pid for pid, _ in tabs[1:]}


def test_thinkers_and_short_sleepers_keep_their_games(course):
    with hurried_room(course, ASLEEP=8, NO_SHOW=2) as server:
        thinker = fetch(server.url)[1]
        thinking = connect(server, thinker)
        sleeper = fetch(server.url)[1]
        tablet = connect(server, sleeper)
        count = widgets(tablet)
        assert count > 0
        tablet.shutdown()  # no closing handshake, as when the Wi-Fi goes off
        time.sleep(4)
        tablet = connect(server, sleeper)
        assert widgets(tablet) == count
        tablet.shutdown()

        assert fetch(server.url)[0] == 200  # and never connects
        server.wait_until(lambda: pids(server) == {kernel_pid(thinker)}, "free the other seats")
        assert widgets(thinking) == count


def test_leaving_while_a_page_is_made_frees_its_kernel(course):
    write_notebook(course / "06_nim_sum.ipynb", code="import time; time.sleep(2)")
    with present(cwd=course) as server:
        port = int(server.url.split(":")[2].strip("/"))
        with socket.create_connection(("127.0.0.1", port)) as tab:
            tab.sendall(f"GET /{LESSON} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            server.wait_until(server.kernels, "start a kernel")
        assert server.wait_until(lambda: not server.kernels(), "stop the kernel")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("moment", ["starting", "running cells", "ready"])
def test_stopping_leaves_no_kernel(course, stop, moment):
    if moment != "ready":  # so that the room cannot get ready before the signal comes
        endless = "import time; open('running', 'w').close(); time.sleep(3600)"
        write_notebook(course / "06_nim_sum.ipynb", code=endless)
    with present(6, "--class-size", 1, cwd=course, ready=moment == "ready") as server:
        if moment == "running cells":
            server.wait_until((course / "running").exists, "run the cell")
        tab = connect(server, fetch(server.url)[1]) if moment == "ready" else None
        kernels = server.wait_until(server.kernels, "start a kernel")
        scratch = Path(kernels[0].cmdline()[-1]).parent
        server.process.send_signal(stop)
        # Sooner than an open tab's connection would lapse.
        assert server.process.wait(60) == 0, server.output
        assert not [kernel for kernel in kernels if kernel.is_running()]
        assert not scratch.exists()
        assert "Traceback" not in server.output
        assert ("Ready" in server.output) == (tab is not None)


STOPPED_WHILE_WARMING = """
import asyncio, signal
from nimlib.launcher import cli, pages

async def render(self, name, kernel_id, theme):
    async with self.starting:
        await self.kernels.start_kernel(kernel_id=kernel_id)
    signal.raise_signal(signal.SIGINT)
    while True:
        await asyncio.sleep(0)
        yield "a piece of the page"

pages.Pages.render = render
cli.main()
"""


def test_a_room_stopped_between_two_cells_does_not_say_that_it_is_ready(course):
    options = ["--class-size", "1", "--port", str(free_port()), "--no-browser"]
    command = [sys.executable, "-c", STOPPED_WHILE_WARMING, "present", "6", *options]
    said = subprocess.check_output(command, text=True, timeout=PATIENCE)
    assert said.splitlines()[1:] == ["Stopped."]


# Sharing


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    course = small_course(tmp_path_factory.mktemp("shared") / "course")
    write_notebook(course / "00_start_here.ipynb", '<img src="map.svg">')
    write_notebook(course / "teacher.ipynb", '<img src="marks.svg">')
    for name in (
        "teacher-Copy1.ipynb",
        "13_Teacher_notes.ipynb",
        "marks.ipynb",
        "../outside.ipynb",
    ):
        write_notebook(course / name)
    for name in ("map.svg", "marks.svg", "marks.csv", "../outside.svg"):
        (course / name).write_text(f"contents of {name}")
    (course / "voila.json").write_text('{"VoilaConfiguration": {"strip_sources": false}}')
    with present(6, "--share", cwd=course) as server:
        token = server.wait_for_output(r"token=(\w+)")[1]
        page = fetch(f"{server.url}?token={token}")[1]
        yield types.SimpleNamespace(server=server, token=token, page=page, course=course)


def test_every_route_needs_the_token(shared):
    url = shared.server.url
    assets = re.findall(r'src="/(voila/[^"?]+)', shared.page)
    extension = re.search(r'"load": "(static/[^"]+)"[^}]*"name": "([^"]+)"', shared.page)
    routes = [
        "",
        START,
        *assets,
        f"voila/labextensions/{extension[2]}/{extension[1]}",
        "voila/api/themes/@jupyterlab/theme-light-extension/index.css",
        "voila/render/map.svg",
        f"api/kernels/{kernel_id(shared.page)}",
    ]
    for route in routes:
        assert fetch(url + route)[0] == 403, route
        assert fetch(f"{url}{route}?token=wrong%C3%A9")[0] == 403, route
        assert fetch(f"{url}{route}?token={shared.token.upper()}")[0] == 200, route
    assert shared.token not in fetch(url)[1]
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        connect(shared.server, shared.page)


@pytest.mark.parametrize(
    "path",
    [
        "voila/render/teacher.ipynb",
        "voila/render/Teacher.ipynb",
        "voila/render/%74eacher.ipynb",
        "voila/render/./teacher.ipynb",
        "voila/render//teacher.ipynb",
        "voila/render/teacher.ipynb/",
        "voila/render/teacher.ipynb.",
        "voila/render/06_nim_sum.ipynb/../teacher.ipynb",
        "voila/render/teacher-Copy1.ipynb",
        "voila/render/13_Teacher_notes.ipynb",
        "voila/render/marks.ipynb",
        "voila/render/../outside.ipynb",
        "voila/files/06_nim_sum.ipynb",
        "voila/files/marks.csv",
        "voila/files/marks.svg",
        "voila/files/../outside.svg",
        "voila/static/{course}/marks.csv",
        "voila/labextensions/{course}/marks.csv",
        "voila/api/themes/{course}/marks.csv",
        "voila/templates/nimlib/static/{up}{course}/marks.csv",
        "voila/api/contents",
        "voila/api/contents/teacher.ipynb",
        "api/contents/marks.csv",
        "api/kernels",
    ],
)
def test_a_visitor_sees_no_file_and_no_teachers_page(shared, path):
    path = path.format(course=shared.course.as_posix(), up="../" * 20)
    status, body = fetch(f"{shared.server.url}{path}?token={shared.token}&template=lab")
    assert status in (403, 404)
    assert "contents of" not in body and "kernelId" not in body


def test_neither_a_link_nor_a_stray_setting_reveals_code_or_a_list_of_files(shared):
    for path in (f"{LESSON}?template=reveal&", "voila/tree?"):
        status, page = fetch(f"{shared.server.url}{path}token={shared.token}")
        assert status == 200 and "Page 06_nim_sum" in page
        assert "/templates/nimlib/" in page
        assert "on_click" not in page and "teacher.ipynb" not in page


def test_a_visitor_cannot_run_code(shared):
    connection = connect(shared.server, shared.page, f"&token={shared.token}")
    send(connection, "execute_request", code="open('ran', 'w').close()", silent=False)
    assert widgets(connection) > 0
    assert not (shared.course / "ran").exists()


def test_the_teacher_opens_their_page_beside_a_shared_room(shared):
    assert "nimlib present teacher" in shared.server.output
    with present("teacher", cwd=shared.course) as private:
        assert "Page teacher" in fetch(private.url)[1]
