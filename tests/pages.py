"""A desk as people reach it in Chromium, each in a browser of their own."""

import contextlib
import threading

import uvicorn
from desks import PASSWORD, Desk
from playwright.sync_api import expect
from sqlalchemy import update
from waiting import until

import liquet
from liquet.desk import accounts
from liquet.desk.storage import tables
from liquet.sockets import address_of, listen

expect.set_options(timeout=30_000)

_PLACE = """([words]) => {
  const walk = document.createTreeWalker(document.querySelector("#dossier"), NodeFilter.SHOW_TEXT);
  while (walk.nextNode() && !walk.currentNode.data.includes(words));
  const range = new Range(), at = walk.currentNode.data.indexOf(words);
  range.setStart(walk.currentNode, at);
  range.setEnd(walk.currentNode, at + words.length);
  return range.getBoundingClientRect().toJSON();
}"""
_DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@contextlib.contextmanager
def watched(chromium, address, token=None):
    """Opens tabs in one browser. Any script error, broken policy or request to another site fails the test."""
    address, troubles = str(address), []
    with chromium.new_context(base_url=address, viewport={"width": 1400, "height": 900}) as context:
        context.on("request", lambda each: each.url.startswith((address, "blob:")) or troubles.append(each.url))
        context.on("weberror", lambda each: troubles.append(each.error))
        context.on("console", lambda each: "Content Security Policy" in each.text and troubles.append(each.text))
        # Interception takes a moment to start in an open page, so a test's own route could miss its request.
        context.route("**/never-asked-for", lambda route: route.abort())
        context.add_cookies([{"name": "liquet_session", "value": token, "url": address}] * bool(token))

        def opened(path):
            page = context.new_page()
            page.goto(path)
            return page

        yield opened
    assert troubles == []


class Office(Desk):
    """A served desk with two admins, Ann and Bob. Its API calls are Ann's, and cases are screened only on request."""

    def __init__(self, stack, chromium, url, schedule, archive=None):
        super().__init__(url, schedule, archive=archive and liquet.Archive(archive))
        stack.callback(self.database.close)
        self._stack, self._chromium = stack, chromium
        with self.database.writing() as connection:
            for name in ("Ann", "Bob"):
                accounts.add(connection, "set-up", name, "admin", PASSWORD)
            self.http.headers["Authorization"] = f"Bearer {accounts.make_token(connection, 'Ann', 'Ann', 'tests')}"
        listener = stack.enter_context(listen("127.0.0.1", 0))
        server = uvicorn.Server(uvicorn.Config(self.app, log_config=None, lifespan="off", ws="none"))
        (thread := threading.Thread(target=server.run, args=([listener.dup()],))).start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        until(lambda: server.started)
        self._address = address_of(listener)

    def page(self, name, path):
        token = accounts.sign_in(self.database, name, PASSWORD, "")
        return self._stack.enter_context(watched(self._chromium, self._address, token))(path)

    def end_sign_ins(self):
        with self.database.writing() as connection:
            connection.execute(update(tables.tokens).where(tables.tokens.c.expires > 0).values(expires=1))


def drag(page, left, right, y):
    page.mouse.move(left + 1, y)
    page.mouse.down()
    page.mouse.move(right - 1, y, steps=4)
    page.mouse.up()


def select(page, words):
    box = page.evaluate(_PLACE, [words])
    drag(page, box["left"], box["right"], box["top"] + box["height"] / 2)


def drop(page, files):
    page.evaluate(_DROP, files)


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


@contextlib.contextmanager
def held_back(page, pattern):
    """Requests to such addresses wait until the block ends. The block is given a way to wait for the first."""
    held, is_open = [], []
    page.route(pattern, lambda route: route.continue_() if is_open else held.append(route))
    yield lambda: until(lambda: page.evaluate("1") and held)
    is_open.append(True)
    for route in held:
        route.continue_()


def edit(page, fact, value, reason="By phone"):
    page.click(f"#fact-{fact} .line")
    page.keyboard.press("e")
    page.fill("#editor [name=value]", value)
    page.fill("#editor [name=reason]", reason)


def correct(page, fact, value):
    edit(page, fact, value)
    page.keyboard.press("Enter")
    expect(page.locator(f"#fact-{fact} .value")).to_contain_text(value)
    expect(page.locator("#editor")).to_be_hidden()


def seen_by(page):
    """Waits until the page takes its user to have seen the version that it shows."""
    check = "import('/static/case/state.js').then(({ state }) => state.seen === +panel.dataset.version)"
    until(lambda: page.evaluate(check))
