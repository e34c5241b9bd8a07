"""`nimlib present`, against real servers and kernels but with no browser."""

import html
import http.client
import http.cookiejar
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
import types
import urllib.request
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import nbformat
import psutil
import pytest
import websocket

from tests.servers import (
    COUNTER,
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


def hurried_room(course, *args, **seconds):
    """A room whose waiting times are shortened, so that a test need not last half an hour."""
    first = f"from nimlib.launcher import room; vars(room).update({seconds})"
    return present(*args, cwd=course, first=first)


def connect(server, page, query="", **options):
    path = f"api/kernels/{kernel_id(page)}/channels?session_id={uuid.uuid4()}{query}"
    return open_socket(server, path, **options)


def open_socket(server, path, **options):
    port = int(server.url.split(":")[2].strip("/"))
    url = f"ws://127.0.0.1:{port}/{path}"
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


def write_typo(path):
    """The typo is in the third cell, after one that Voilà leaves out."""
    write_notebook(path, code="piles = [3, 4] # <b>\nprnt(piles)")
    notebook = nbformat.read(path, 4)
    notebook.cells.insert(1, nbformat.v4.new_code_cell("pass", metadata={"tags": ["lab-only"]}))
    nbformat.write(notebook, path)


def test_a_broken_notebook_spoils_only_its_own_page_and_its_cell_is_named(course):
    write_typo(course / "07_fails.ipynb")
    (course / "08_damaged.ipynb").write_text("{")
    with present(7, "--class-size", 1, cwd=course) as server:
        said = (
            "Cell 3 of 07_fails.ipynb, which begins `piles = [3, 4] # <b>`, "
            "failed with NameError: name 'prnt' is not defined."
        )
        assert server.output.count(said) == server.output.count("NameError") == 1
        page = fetch(server.url)[1]
        output = json.loads(re.search(r'cell-output\+json">(.*?)</script>', page, re.DOTALL)[1])
        assert html.escape(said) in output["data"]["text/html"]
        assert "tracebacks" not in page + server.output and "--debug" not in page + server.output

        status, page = fetch(server.url + "voila/render/08_damaged.ipynb")
        assert status == 400 and "That did not work" in page
        assert "Page 06_nim_sum" in fetch(server.url + LESSON)[1]
        assert "Traceback" not in server.output


def test_a_lesson_whose_marks_go_to_another_number_is_served_with_a_warning(course):
    code = "from nimlib.course import Lesson\nlesson = Lesson(6)"
    write_notebook(course / "18_mine.ipynb", code=code)
    with present("18_mine", "--class-size", 1, cwd=course) as server:
        assert "18_mine.ipynb says Lesson(6)" in server.output


def test_labs_terminal_knows_the_nimlib_command(course):
    port = free_port()
    env = {"PATH": os.defpath, "JUPYTER_TOKEN": "t", "SHELL": "/bin/sh"}
    with serve([*NIMLIB, "lab", "--port", port, "--no-browser"], port, course, env=env) as server:
        name = json.loads(fetch(server.url + "api/terminals?token=t", b"{}")[1])["name"]
        terminal = open_socket(server, f"terminals/websocket/{name}?token=t")
        terminal.send(json.dumps(["stdin", "nimlib --help; echo status=$?\r"]))
        said = ""
        while not re.search(r"status=\d", said):
            said += str(json.loads(terminal.recv())[1])
        assert "Learn and teach Nim" in said and "status=0" in said


# Other systems, as far as this one can stand in for them

SELECTS_FEW = """
import selectors
from nimlib.launcher import systems
systems.MOST_SOCKETS = 4
systems.sys = type("Windows", (), {"platform": "win32"})
def limited(self, readers, writers, errors, timeout, select=selectors.SelectSelector._select):
    if len(readers) > 4:
        raise ValueError("too many file descriptors in select()")
    return select(readers, writers, errors, timeout)
selectors.SelectSelector._select = limited
selectors.DefaultSelector = selectors.SelectSelector
"""


def test_a_room_has_more_sockets_than_windows_can_watch_at_once(course):
    with present(6, "--class-size", 1, cwd=course, first=SELECTS_FEW) as server:
        tabs = [connect(server, fetch(server.url)[1]) for _ in range(2)]
        assert all(widgets(tab) > 0 for tab in tabs)


def test_kernels_need_no_ports_though_the_temporary_folder_is_as_long_as_a_macs(course, tmp_path):
    long = tmp_path / "var/folders/zz/zyxvpxvq6csfxvn_n0000000000000/T"
    long.mkdir(parents=True)
    with present(cwd=course, first=f"import tempfile; tempfile.tempdir = {str(long)!r}") as server:
        assert widgets(connect(server, fetch(server.url)[1])) > 0
        settings = json.loads(Path(server.kernels()[0].cmdline()[-1]).read_text())
        assert settings["transport"] == "ipc" and len(settings["ip"] + "-5") < 104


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


class Tablet:
    """Says goodbye to a page only once the next one has come, as at pagehide."""

    def __init__(self, server):
        self.server, self.cookies = server, http.cookiejar.CookieJar()
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.cookies)
        )
        self.address = self.page = None

    def visit(self, path):
        headers = {"Referer": self.address} if self.address else {}
        self.address, old = self.server.url + path, self.page
        request = urllib.request.Request(self.address, headers=headers)
        with self.opener.open(request, timeout=PATIENCE) as response:
            self.page = response.read().decode()
        if old:
            xsrf = next(cookie.value for cookie in self.cookies if cookie.name == "_xsrf")
            goodbye = f"{self.server.url}voila/api/shutdown/{kernel_id(old)}?_xsrf={xsrf}"
            self.opener.open(goodbye, b"", PATIENCE).close()
        return kernel_pid(self.page)


def test_thirty_tablets_follow_a_link_at_once_and_all_get_in(course):
    for path in course.glob("0*.ipynb"):
        write_notebook(path, code="import os; print(f'pid={os.getpid()}')")
    with present(cwd=course) as server:  # which has the seats of a class of thirty
        tablets = [Tablet(server) for _ in range(30)]
        with ThreadPoolExecutor(30) as pupils:
            before = set(pupils.map(lambda tablet: tablet.visit(LESSON), tablets))
            after = set(pupils.map(lambda tablet: tablet.visit(START), tablets))
        assert len(before) == len(after) == 30
        server.wait_until(lambda: not pids(server) & before, "stop the old pages' kernels")
        assert after <= pids(server)


def test_in_a_full_room_a_browser_changes_the_seat_that_it_is_leaving_and_no_other(course):
    with hurried_room(course, USUAL_CLASS=1) as server:
        other, tablet = Tablet(server), Tablet(server)
        kept = {other.visit(LESSON), tablet.visit(START), kernel_pid(fetch(server.url)[1])}
        tablet.page = None  # a second tab
        tablet.visit(LESSON)
        assert fetch(server.url)[0] == 503
        kept.add(tablet.visit("voila/render/teacher.ipynb"))
        assert server.wait_until(lambda: pids(server) == kept, "keep everyone else's seat")


DIES_ONCE = "import os\nif not os.path.exists('died'): open('died', 'w').close(); os._exit(1)\n"


def test_a_kernel_that_dies_in_warm_up_is_replaced(course):
    write_notebook(course / "06_nim_sum.ipynb", code=DIES_ONCE + COUNTER)
    with present(6, "--class-size", 1, cwd=course, ready=False) as server:
        server.wait_until(server.kernels, "start a kernel")[0].kill()  # before it can answer
        server.wait_for_output("Ready")
        assert (course / "died").exists() and "Trying again" in server.output
        warm = pids(server)
        assert {kernel_pid(fetch(server.url)[1]) for _ in range(2)} == warm


def test_a_lesson_that_always_kills_its_kernel_is_named(course):
    write_notebook(course / "06_nim_sum.ipynb", code="import os; os._exit(1)")
    with present(6, "--class-size", 1, cwd=course, ready=False) as server:
        assert server.process.wait(PATIENCE) == 1
        assert "06_nim_sum.ipynb could not be started: Python stopped" in server.output
        assert "Ready" not in server.output and "Traceback" not in server.output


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

ADDRESSES = ["127.0.0.2", "127.0.0.3"]  # standing in for a classroom's network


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
    write_typo(course / "07_fails.ipynb")
    write_notebook(
        course / "14_code.ipynb", code="print('shown' + ' to all')\n" + COUNTER, show_code=True
    )
    first = f"from nimlib.launcher import sharing; sharing.own_addresses = lambda: {ADDRESSES}"
    with present(6, "--share", cwd=course, first=first) as server:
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
        "voila/templates/nimlib",
        "voila/templates/nimlib/static/missing.js",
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


def test_a_visitor_is_told_which_cell_failed_but_not_its_code(shared):
    page = fetch(f"{shared.server.address('07_fails')}?token={shared.token}")[1]
    assert "Cell 3 of 07_fails.ipynb has a mistake" in page and "prnt" not in page
    assert "name 'prnt' is not defined" in shared.server.output


def test_only_this_computer_opens_the_page_of_qr_codes(shared):
    port = int(shared.server.url.split(":")[2].strip("/"))
    links = [f"http://{address}:{port}/?token={shared.token}" for address in ADDRESSES]
    assert f"Pupils open: {links[0]}  or  {links[1]}" in shared.server.output
    status, page = fetch(shared.server.wait_for_output(r"projector: (\S+)")[1])
    assert status == 200 and re.findall("<code>(.*?)</code>", page) == links

    for source, host in [("127.0.0.2", "localhost"), ("127.0.0.1", "elsewhere.invalid")]:
        for query, refusal in [("", 403), (f"?token={shared.token}", 404)]:
            visitor = http.client.HTTPConnection("127.0.0.1", port, PATIENCE, (source, 0))
            with closing(visitor):
                visitor.request("GET", f"/join{query}", headers={"Host": host})
                assert visitor.getresponse().status == refusal


def test_a_lesson_about_code_shows_its_own_and_no_other_pages(shared):
    page = fetch(f"{shared.server.address('14_code')}?token={shared.token}")[1]
    assert "shown to all" in page and "' to all'" in html.unescape(page)
    assert "on_click" not in fetch(f"{shared.server.url}?token={shared.token}")[1]


@pytest.mark.parametrize("name", ["06_nim_sum", "14_code"])
def test_a_visitor_cannot_run_code(shared, name):
    page = fetch(f"{shared.server.address(name)}?token={shared.token}")[1]
    connection = connect(shared.server, page, f"&token={shared.token}")
    send(connection, "execute_request", code="open('ran', 'w').close()", silent=False)
    assert widgets(connection) > 0
    assert not (shared.course / "ran").exists()


def test_the_teacher_opens_their_page_beside_a_shared_room(shared):
    assert "nimlib present teacher" in shared.server.output
    with present("teacher", cwd=shared.course) as private:
        assert "Page teacher" in fetch(private.url)[1]
