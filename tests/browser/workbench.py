"""What a setter does on the page, and sees there."""

import re
import subprocess

from hosts import binary
from playwright.sync_api import expect

# The four blank cells can swap their 1s and 3s.
SEVERAL = "sudoku 4x4\ngivens .2.4 .4.2 2143 4321\n"

# Notes each query, and each that is cancelled, whichever engine answers.
WATCHER = """(() => {
    Object.assign(window, { asked: [], cancelled: [], violations: [] });
    const note = body => {
        const type = typeof body === "string" ? JSON.parse(body).query?.type : undefined;
        if (type) asked.push(type);
        return type;
    };
    const [{ postMessage, terminate }, fetched] = [Worker.prototype, window.fetch];
    Worker.prototype.postMessage = function (body) {
        this.type = note(body);
        this.addEventListener("message", () => (this.type = undefined), { once: true });
        postMessage.call(this, body);
    };
    Worker.prototype.terminate = function () {
        if (this.type) cancelled.push(this.type);
        terminate.call(this);
    };
    window.fetch = (address, options) => {
        const type = note(options?.body);
        return fetched(address, options).catch(fault => {
            if (fault.name === "AbortError") cancelled.push(type);
            throw fault;
        });
    };
    addEventListener("securitypolicyviolation", event => console.error("policy: " + event.violatedDirective));
})()"""

# Neither browser lets a test fill the clipboard or drag a file in the same way, so the events are made here.
TRANSFER = """([selector, type, text, bytes]) => {
    const data = new DataTransfer();
    if (bytes) data.items.add(new File([new Uint8Array(bytes)], text));
    else data.setData("text/plain", text);
    const event = Object.assign(new Event(type, { bubbles: true, cancelable: true }), { clipboardData: data, dataTransfer: data });
    document.querySelector(selector).dispatchEvent(event);
}"""


def converted(text, to):
    return subprocess.check_output([binary(), "convert", "-", "--to", to], input=text, text=True).strip()


class Workbench:
    def __init__(self, page, address, fragment, faults):
        self.page = page
        self.findings, self.problems = page.locator("#findings"), page.locator("#problems")
        self.message = page.locator("#message")
        for event in ("pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        own = (address, "blob:", "data:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.on("console", lambda line: line.text.startswith("policy: ") and faults.append(line.text))
        page.add_init_script(WATCHER)
        page.goto(address + fragment)

    def says(self, verdict):
        expect(self.page.locator("#verdict")).to_have_text(verdict)

    def is_drawn(self):
        expect(self.page.locator("#save-picture")).to_be_enabled()

    def has_text(self, text):
        """Only the lines that are in sight are in the page."""
        expect(self.page.locator(".cm-line")).to_have_text(text.split("\n"), use_inner_text=False)

    def has_line(self, line):
        expect(self.page.locator(".cm-line", has_text=re.compile(f"^{re.escape(line)}$"))).to_have_count(1)

    def paste(self, selector, text):
        self.page.focus(selector)
        self.page.evaluate(TRANSFER, [selector, "paste", text, None])

    def drop(self, name, content, selector="body"):
        self.page.evaluate(TRANSFER, [selector, "drop", name, list(content)])

    def write(self, text, verdict):
        self.page.focus(".cm-content")
        self.press("Control+a")
        self.paste(".cm-content", text)
        self.says(verdict)
        if not verdict.startswith("No verdict"):
            self.is_drawn()

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def middle(self, selector):
        expect(self.page.locator(f"#board {selector}").first).to_be_attached()
        return self.page.evaluate(
            """selector => {
                const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
                return [x + width / 2, y + height / 2];
            }""",
            f"#board {selector}",
        )

    def click(self, selector):
        self.page.mouse.click(*self.middle(selector))

    def drag(self, *cells):
        for place, cell in enumerate(cells):
            self.page.mouse.move(*self.middle(f"[data-cell={cell}]"), steps=4)
            if place == 0:
                self.page.mouse.down()
        self.page.mouse.up()

    def choose(self, rule):
        self.page.fill("#search", rule)
        self.press("Enter")

    def saved(self):
        """The names in the list of puzzles, which is left open."""
        self.page.click("#open")
        return self.page.locator("#saved li > :first-child")
