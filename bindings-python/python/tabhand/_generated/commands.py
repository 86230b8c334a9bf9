# Generated from the command and function tables by `make bindings`. Don't edit.
# ruff: noqa
# fmt: off
"""A method for each command."""

from __future__ import annotations

import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict, Union, cast

from tabhand import types
from tabhand._runner import Runner, picture


class PageCommands(Runner):
    """The commands that a browser runs."""

    def open(
        self,
        url: str,
        *,
        wait: Literal["load", "domcontentloaded", "networkidle"] | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Navigated:
        """Go to a URL and show the page.

        :param url: The address. Without a scheme it is https, or http for a local host or a
        port.
        :param wait: Wait for this state, or time out. By default a page that is slow to
        finish loading is shown as it stands.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Navigated", self.run("open", {"url": url, "wait": wait, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def back(
        self,
        *,
        wait: Literal["load", "domcontentloaded", "networkidle"] | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Navigated:
        """Go back in the tab's history.

        :param wait: Wait for this state, or time out.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Navigated", self.run("back", {"wait": wait, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def forward(
        self,
        *,
        wait: Literal["load", "domcontentloaded", "networkidle"] | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Navigated:
        """Go forward in the tab's history.

        :param wait: Wait for this state, or time out.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Navigated", self.run("forward", {"wait": wait, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def reload(
        self,
        *,
        wait: Literal["load", "domcontentloaded", "networkidle"] | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Navigated:
        """Load the page again.

        :param wait: Wait for this state, or time out.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Navigated", self.run("reload", {"wait": wait, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def tab_new(
        self,
        url: str | None = None,
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.TabOpened:
        """Open a tab and make it the current one.

        :param url: The address to open in it.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.TabOpened", self.run("tab new", {"url": url, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def tab_list(
        self,
        *,
        timeout: int | None = None,
    ) -> types.Tabs:
        """List the tabs.

        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.Tabs", self.run("tab list", {"timeout": timeout}))

    def tab_switch(
        self,
        tab: str | float,
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.TabSwitched:
        """Make another tab the current one.

        :param tab: The tab's index, from 0, or its target id.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.TabSwitched", self.run("tab switch", {"tab": tab, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def tab_close(
        self,
        tab: str | float | None = None,
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.TabClosed:
        """Close a tab.

        :param tab: The tab's index, from 0, or its target id (default: the current tab).
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.TabClosed", self.run("tab close", {"tab": tab, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def viewport(
        self,
        width: int,
        height: int,
        *,
        scale: float | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Resized:
        """Set the size of the current tab's viewport.

        :param width: Width in CSS pixels.
        :param height: Height in CSS pixels.
        :param scale: Device pixels for each CSS pixel (default 1).
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Resized", self.run("viewport", {"width": width, "height": height, "scale": scale, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def snapshot(
        self,
        selector: str | None = None,
        *,
        interactive: bool | None = None,
        filter: str | None = None,
        max_depth: int | None = None,
        offset: int | None = None,
        compact: bool | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
    ) -> types.Snapshot:
        """Show the page as a tree, with a ref on whatever can be acted on.

        What is in view comes first. Past the budget the rest is folded, and each fold names
        the command that shows it.

        :param selector: Show only this element: a ref, path, `role=`, `text=`, XPath or CSS
        selector.
        :param interactive: Show only what has a ref.
        :param filter: Show only lines that hold this text or match this `/regex/`, with their
        ancestors.
        :param max_depth: Show only this many levels below the top one.
        :param offset: Skip this many lines and read on from there.
        :param compact: Leave `nodes` empty in the JSON.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        """
        return cast("types.Snapshot", self.run("snapshot", {"selector": selector, "interactive": interactive, "filter": filter, "maxDepth": max_depth, "offset": offset, "compact": compact, "timeout": timeout, "budget": budget, "full": full}))

    def diff(
        self,
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
    ) -> types.Effects:
        """Show what changed since the last snapshot, diff or action.

        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        """
        return cast("types.Effects", self.run("diff", {"timeout": timeout, "budget": budget, "full": full}))

    def get(
        self,
        what: Literal["url", "title", "text", "html", "value", "box", "markdown", "count", "visible", "checked", "attr"],
        selector: str | None = None,
        *,
        name: str | None = None,
        timeout: int | None = None,
    ) -> types.Got:
        """Read one thing from the page or an element.

        :param what: What to read.
        :param selector: The element. `text`, `html` and `markdown` default to the whole page.
        :param name: For `attr`, the attribute.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.Got", self.run("get", {"what": what, "selector": selector, "name": name, "timeout": timeout}))

    def is_(
        self,
        check: Literal["visible", "checked", "enabled"],
        selector: str,
        *,
        timeout: int | None = None,
    ) -> types.Got:
        """Tell whether an element is visible, checked or enabled.

        :param check: What to check.
        :param selector: The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.Got", self.run("is", {"check": check, "selector": selector, "timeout": timeout}))

    def eval(
        self,
        expression: str,
        *,
        timeout: int | None = None,
    ) -> types.Evaluated:
        """Run JavaScript in the page and give its value, awaiting a promise.

        :param expression: The script.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.Evaluated", self.run("eval", {"expression": expression, "timeout": timeout}))

    def screenshot(
        self,
        *,
        path: str | os.PathLike[str] | None = None,
        full_page: bool | None = None,
        annotate: bool | None = None,
        selector: str | None = None,
        clip: str | None = None,
        type: Literal["png", "jpeg"] | None = None,
        quality: int | None = None,
        animations: Literal["allow", "disabled"] | None = None,
        caret: Literal["hide", "initial"] | None = None,
        timeout: int | None = None,
    ) -> bytes:
        """Take a picture of the page.

        :param path: Write the picture to this file.
        :param full_page: Take the whole page, not only the viewport.
        :param annotate: Draw the refs on the picture.
        :param selector: Take only this element.
        :param clip: Take only this part: `x,y,width,height`.
        :param type: The format (default: by the file's name, else png).
        :param quality: JPEG quality, from 0 to 100.
        :param animations: With `disabled`, finish or rewind animations first.
        :param caret: With `hide`, leave out the text caret.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return picture(self.run("screenshot", {"path": path, "fullPage": full_page, "annotate": annotate, "selector": selector, "clip": clip, "type": type, "quality": quality, "animations": animations, "caret": caret, "timeout": timeout, "base64": path is None or None}))

    def wait(
        self,
        type: Literal["load", "selector", "text", "url", "timeout", "settled"],
        arg: str | float | None = None,
        *,
        state: Literal["attached", "detached", "hidden", "visible"] | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
    ) -> types.Waited:
        """Wait for something to happen, then show what changed.

        :param type: What to wait for. `settled` goes on waiting for what earlier actions
        began.
        :param arg: The load state (load, domcontentloaded, networkidle), the element, the
        text, part of the URL (`*` matches anything), or milliseconds.
        :param state: The state that the element or text must reach (default visible).
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        """
        return cast("types.Waited", self.run("wait", {"type": type, "arg": arg, "state": state, "timeout": timeout, "budget": budget, "full": full}))

    def console(
        self,
        *,
        level: Literal["debug", "log", "warning", "error"] | None = None,
        limit: int | None = None,
        clear: bool | None = None,
        timeout: int | None = None,
    ) -> types.Messages:
        """List the current tab's console messages and uncaught errors.

        :param level: List only this level and worse.
        :param limit: List the last this many (default 50).
        :param clear: Forget the messages afterwards.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.Messages", self.run("console", {"level": level, "limit": limit, "clear": clear, "timeout": timeout}))

    def network(
        self,
        action: Literal["list", "clear", "on", "off"] | None = None,
        *,
        filter: str | None = None,
        limit: int | None = None,
        timeout: int | None = None,
    ) -> types.Requests:
        """List the current tab's network requests.

        :param action: List the requests (default), forget them, or switch the listing on or
        off. `on` also keeps each body as it arrives, so that it outlasts its tab or frame.
        :param filter: List only URLs that hold this text or match this `/regex/`.
        :param limit: List the last this many (default 50).
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.Requests", self.run("network", {"action": action, "filter": filter, "limit": limit, "timeout": timeout}))

    def network_show(
        self,
        *,
        id: int,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
    ) -> types.RequestDetails:
        """Show one request and its response, with their headers and bodies.

        :param id: Its number, which `network` lists.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        """
        return cast("types.RequestDetails", self.run("network show", {"id": id, "timeout": timeout, "budget": budget, "full": full}))

    def network_har(
        self,
        *,
        path: str | os.PathLike[str],
        filter: str | None = None,
        timeout: int | None = None,
    ) -> types.SavedHar:
        """Save the requests of every tab, frame and worker as a HAR file that only you can read.

        It holds the cookies that servers set. Passwords and secrets are masked.

        :param path: The file.
        :param filter: Save only URLs that hold this text or match this `/regex/`.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.SavedHar", self.run("network har", {"path": path, "filter": filter, "timeout": timeout}))

    def pdf(
        self,
        path: str | os.PathLike[str],
        *,
        paper: Literal["letter", "legal", "a3", "a4", "a5"] | None = None,
        landscape: bool | None = None,
        timeout: int | None = None,
    ) -> types.Printed:
        """Print the page to a PDF file, with its print styles and its backgrounds.

        :param path: The file.
        :param paper: The paper, unless the page names its own (default letter).
        :param landscape: Turn the paper on its side.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.Printed", self.run("pdf", {"path": path, "paper": paper, "landscape": landscape, "timeout": timeout}))

    def click(
        self,
        selector: str,
        *,
        button: Literal["left", "middle", "right"] | None = None,
        click_count: int | None = None,
        modifiers: str | None = None,
        position: str | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Clicked:
        """Click an element.

        :param selector: The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
        :param button: The mouse button (default left).
        :param click_count: How many clicks: 2 is a double click (default 1).
        :param modifiers: Keys to hold, such as `Control` or `Shift+Alt`.
        :param position: Click at `x,y` from the element's top left corner.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Clicked", self.run("click", {"selector": selector, "button": button, "clickCount": click_count, "modifiers": modifiers, "position": position, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def tap(
        self,
        selector: str,
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Tapped:
        """Touch an element, as a finger does.

        A page that asks whether there is a touch screen finds one after `emulate --device`.

        :param selector: The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Tapped", self.run("tap", {"selector": selector, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def hover(
        self,
        selector: str,
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Hovered:
        """Move the pointer onto an element.

        :param selector: The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Hovered", self.run("hover", {"selector": selector, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def focus(
        self,
        selector: str,
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Focused:
        """Give an element the keyboard focus, without clicking it.

        :param selector: The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Focused", self.run("focus", {"selector": selector, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def fill(
        self,
        selector: str,
        value: str,
        *,
        press_enter: bool | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Filled:
        """Replace the value of a field.

        :param selector: The field: a ref, path, `role=`, `text=`, XPath or CSS selector.
        :param value: The new value. An empty one clears the field.
        :param press_enter: Press Enter afterwards.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Filled", self.run("fill", {"selector": selector, "value": value, "pressEnter": press_enter, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def type(
        self,
        text: str,
        *,
        selector: str | None = None,
        delay: int | None = None,
        mistakes: bool | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Typed:
        """Type text, key by key, into whatever has focus.

        :param text: The text.
        :param selector: Focus this element first. Its content is kept.
        :param delay: Milliseconds between keys.
        :param mistakes: Now and then, hit a wrong key and correct it.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Typed", self.run("type", {"text": text, "selector": selector, "delay": delay, "mistakes": mistakes, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def press(
        self,
        key: str,
        *,
        selector: str | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Pressed:
        """Press a key or a chord.

        :param key: The key, such as `Enter`, `a` or `Control+a`. `ControlOrMeta` is Meta in a
        browser on a Mac.
        :param selector: Focus this element first.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Pressed", self.run("press", {"key": key, "selector": selector, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def select(
        self,
        selector: str,
        value: str | Sequence[str],
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Selected:
        """Choose options in a select or a list box.

        :param selector: The control: a ref, path, `role=`, `text=`, XPath or CSS selector.
        :param value: Each option's value or label.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Selected", self.run("select", {"selector": selector, "value": value, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def check(
        self,
        selector: str,
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Checked:
        """Turn a checkbox, radio button or switch on.

        :param selector: The control: a ref, path, `role=`, `text=`, XPath or CSS selector.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Checked", self.run("check", {"selector": selector, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def uncheck(
        self,
        selector: str,
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Checked:
        """Turn a checkbox or switch off.

        :param selector: The control: a ref, path, `role=`, `text=`, XPath or CSS selector.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Checked", self.run("uncheck", {"selector": selector, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def upload(
        self,
        selector: str,
        file: str | os.PathLike[str] | Sequence[str | os.PathLike[str]],
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Uploaded:
        """Give files to a file input, a button that opens a picker, or a drop zone.

        :param selector: The input, button or zone: a ref, path, `role=`, `text=`, XPath or
        CSS selector.
        :param file: The files, or a folder, relative to the caller's directory.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Uploaded", self.run("upload", {"selector": selector, "file": file, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def scroll(
        self,
        direction: Literal["up", "down", "left", "right", "top", "bottom", "to"],
        selector: str | None = None,
        *,
        by: int | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Scrolled:
        """Scroll the page or a box in it, and say how far it moved.

        :param direction: Which way. `top` and `bottom` go all the way; `to` brings the
        element into view.
        :param selector: The box, or something in it (default: the page, else its largest box
        that scrolls).
        :param by: How far, in pixels (default: most of the box's size).
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Scrolled", self.run("scroll", {"direction": direction, "selector": selector, "by": by, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def drag(
        self,
        from_: str,
        to: str | None = None,
        *,
        by: str | None = None,
        steps: int | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Dragged:
        """Drag one element onto another, or by a distance.

        :param from_: What to drag: a ref, path, `role=`, `text=`, XPath or CSS selector.
        :param to: Where to drop it.
        :param by: Instead, how far to drag it: `dx,dy` in CSS pixels, right and down.
        :param steps: How many pointer moves to make (default 10).
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Dragged", self.run("drag", {"from": from_, "to": to, "by": by, "steps": steps, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def mouse_click(
        self,
        x: float,
        y: float,
        *,
        button: Literal["left", "middle", "right"] | None = None,
        click_count: int | None = None,
        return_xpath: bool | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Clicked:
        """Click at a point of the viewport.

        :param x: CSS pixels from the left.
        :param y: CSS pixels from the top.
        :param button: The mouse button (default left).
        :param click_count: How many clicks: 2 is a double click (default 1).
        :param return_xpath: Also give the XPath of the element there.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Clicked", self.run("mouse click", {"x": x, "y": y, "button": button, "clickCount": click_count, "returnXpath": return_xpath, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def mouse_hover(
        self,
        x: float,
        y: float,
        *,
        return_xpath: bool | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Hovered:
        """Move the pointer to a point of the viewport.

        :param x: CSS pixels from the left.
        :param y: CSS pixels from the top.
        :param return_xpath: Also give the XPath of the element there.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Hovered", self.run("mouse hover", {"x": x, "y": y, "returnXpath": return_xpath, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def mouse_scroll(
        self,
        x: float,
        y: float,
        delta_x: float,
        delta_y: float,
        *,
        return_xpath: bool | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Scrolled:
        """Turn the wheel at a point of the viewport.

        :param x: CSS pixels from the left.
        :param y: CSS pixels from the top.
        :param delta_x: Pixels to the right.
        :param delta_y: Pixels down.
        :param return_xpath: Also give the XPath of the element there.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Scrolled", self.run("mouse scroll", {"x": x, "y": y, "deltaX": delta_x, "deltaY": delta_y, "returnXpath": return_xpath, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def mouse_drag(
        self,
        from_x: float,
        from_y: float,
        to_x: float,
        to_y: float,
        *,
        button: Literal["left", "middle", "right"] | None = None,
        steps: int | None = None,
        delay: int | None = None,
        return_xpath: bool | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Dragged:
        """Drag from one point of the viewport to another.

        :param from_x: The start, in CSS pixels from the left.
        :param from_y: The start, in CSS pixels from the top.
        :param to_x: The end, in CSS pixels from the left.
        :param to_y: The end, in CSS pixels from the top.
        :param button: The mouse button (default left).
        :param steps: How many pointer moves to make (default 10).
        :param delay: Milliseconds between moves.
        :param return_xpath: Also give the XPath of the elements at both ends.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Dragged", self.run("mouse drag", {"fromX": from_x, "fromY": from_y, "toX": to_x, "toY": to_y, "button": button, "steps": steps, "delay": delay, "returnXpath": return_xpath, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def dialog_accept(
        self,
        text: str | None = None,
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Effects:
        """Accept the open alert, confirm, prompt or leave-page dialog.

        :param text: The answer to a prompt (default: the one it offers).
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Effects", self.run("dialog accept", {"text": text, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def dialog_dismiss(
        self,
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Effects:
        """Dismiss the open dialog.

        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Effects", self.run("dialog dismiss", {"timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def batch(
        self,
        steps: Sequence[Mapping[str, Any]],
        *,
        timeout: int | None = None,
    ) -> types.Batched:
        """Run several page commands in order, stopping at the first that fails.

        :param steps: The commands. All are checked before the first one runs.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.Batched", self.run("batch", {"steps": steps, "timeout": timeout}))

    def fs_ls(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        long: bool | None = None,
        recursive: bool | None = None,
        type: str | None = None,
        limit: int | None = None,
        offset: int | None = None,
        count: bool | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
    ) -> types.Listing:
        """List a directory of the page.

        :param path: A path or a ref (default: the working directory).
        :param long: Also show values, states and how many entries each one holds.
        :param recursive: List everything under it.
        :param type: List only this role or tag.
        :param limit: List at most this many.
        :param offset: Skip this many.
        :param count: Give only how many there are.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        """
        return cast("types.Listing", self.run("fs ls", {"path": path, "long": long, "recursive": recursive, "type": type, "limit": limit, "offset": offset, "count": count, "timeout": timeout, "budget": budget, "full": full}))

    def fs_cd(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        timeout: int | None = None,
    ) -> types.WorkingDirectory:
        """Change the working directory, where relative paths start.

        It follows its element when the page shifts. If the element goes, it moves to the
        nearest surviving parent and says so. A new page starts at `/`.

        :param path: A path or a ref (default `/`).
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.WorkingDirectory", self.run("fs cd", {"path": path, "timeout": timeout}))

    def fs_pwd(
        self,
        *,
        timeout: int | None = None,
    ) -> types.WorkingDirectory:
        """Show the working directory.

        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.WorkingDirectory", self.run("fs pwd", {"timeout": timeout}))

    def fs_cat(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        offset: int | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
    ) -> types.Contents:
        """Show an element's details and text.

        :param path: A path or a ref (default: the working directory).
        :param offset: Skip this many characters of the text.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        """
        return cast("types.Contents", self.run("fs cat", {"path": path, "offset": offset, "timeout": timeout, "budget": budget, "full": full}))

    def fs_grep(
        self,
        pattern: str,
        path: str | os.PathLike[str] | None = None,
        *,
        type: str | None = None,
        limit: int | None = None,
        offset: int | None = None,
        count: bool | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
    ) -> types.PathMatches:
        """Search the labels, roles and values under a directory.

        :param pattern: Text, in any case, or a `/regex/`.
        :param path: A path or a ref (default: the working directory).
        :param type: List only this role or tag.
        :param limit: List at most this many.
        :param offset: Skip this many.
        :param count: Give only how many there are.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        """
        return cast("types.PathMatches", self.run("fs grep", {"pattern": pattern, "path": path, "type": type, "limit": limit, "offset": offset, "count": count, "timeout": timeout, "budget": budget, "full": full}))

    def fs_find(
        self,
        pattern: str | None = None,
        path: str | os.PathLike[str] | None = None,
        *,
        type: str | None = None,
        limit: int | None = None,
        offset: int | None = None,
        count: bool | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
    ) -> types.PathMatches:
        """Find the entries under a directory by role, by words, or both.

        :param pattern: Text, in any case, or a `/regex/` (default: anything). If it is alone
        and starts as a path or a ref does, it is the path.
        :param path: A path or a ref (default: the working directory).
        :param type: List only this role or tag.
        :param limit: List at most this many.
        :param offset: Skip this many.
        :param count: Give only how many there are.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        """
        return cast("types.PathMatches", self.run("fs find", {"pattern": pattern, "path": path, "type": type, "limit": limit, "offset": offset, "count": count, "timeout": timeout, "budget": budget, "full": full}))

    def fs_tree(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        max_depth: int | None = None,
        offset: int | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
    ) -> types.Listing:
        """Show a directory and all under it, indented.

        :param path: A path or a ref (default: the working directory).
        :param max_depth: Show only this many levels below the top one.
        :param offset: Skip this many entries.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        """
        return cast("types.Listing", self.run("fs tree", {"path": path, "maxDepth": max_depth, "offset": offset, "timeout": timeout, "budget": budget, "full": full}))

    def fs_table(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        format: Literal["markdown", "csv", "json"] | None = None,
        limit: int | None = None,
        offset: int | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
    ) -> types.TableText:
        """Extract a table. A cell that spans is repeated in each place that it covers.

        :param path: The table, something in it, or a directory that holds one (default: the
        working directory).
        :param format: How plain output is written (default markdown).
        :param limit: Give at most this many rows.
        :param offset: Skip this many rows.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        """
        return cast("types.TableText", self.run("fs table", {"path": path, "format": format, "limit": limit, "offset": offset, "timeout": timeout, "budget": budget, "full": full}))

    def fs_links(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        format: Literal["markdown", "csv", "json"] | None = None,
        limit: int | None = None,
        offset: int | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
    ) -> types.PageLinks:
        """Extract the links under a directory, with absolute addresses.

        :param path: A path or a ref (default: the working directory).
        :param format: How plain output is written (default markdown).
        :param limit: Give at most this many.
        :param offset: Skip this many.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        """
        return cast("types.PageLinks", self.run("fs links", {"path": path, "format": format, "limit": limit, "offset": offset, "timeout": timeout, "budget": budget, "full": full}))

    def page_open(
        self,
        url: str,
        *,
        wait: Literal["load", "domcontentloaded", "networkidle"] | None = None,
        allowed_schemes: str | None = None,
        block_private: bool | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Navigated:
        """Go to an http or https URL, and return to `/`.

        :param url: The address, with its scheme.
        :param wait: Wait for this state, or time out.
        :param allowed_schemes: The schemes to allow, as a comma list (default `http,https`).
        On the command line, `CLI_ANYTHING_BROWSER_ALLOWED_SCHEMES` overrides it.
        :param block_private: Refuse a URL that names a loopback, private or link-local host.
        On the command line, `CLI_ANYTHING_BROWSER_BLOCK_PRIVATE=true` sets it.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Navigated", self.run("page open", {"url": url, "wait": wait, "allowedSchemes": allowed_schemes, "blockPrivate": block_private, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def page_reload(
        self,
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Navigated:
        """Load the page again, and return to `/`.

        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Navigated", self.run("page reload", {"timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def page_back(
        self,
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Navigated:
        """Go back in the tab's history, and return to `/`.

        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Navigated", self.run("page back", {"timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def page_forward(
        self,
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Navigated:
        """Go forward in the tab's history, and return to `/`.

        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Navigated", self.run("page forward", {"timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def page_info(
        self,
        *,
        timeout: int | None = None,
    ) -> types.PageSummary:
        """Show the page's address and title, and the working directory.

        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.PageSummary", self.run("page info", {"timeout": timeout}))

    def act_click(
        self,
        path: str | os.PathLike[str],
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Clicked:
        """Click the element at a path.

        :param path: A path, which may be relative, or a ref.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Clicked", self.run("act click", {"path": path, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def act_type(
        self,
        path: str | os.PathLike[str],
        text: str,
        *,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Typed:
        """Focus the element at a path and type into it. What it holds is kept.

        :param path: A path, which may be relative, or a ref.
        :param text: The text.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Typed", self.run("act type", {"path": path, "text": text, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def session_status(
        self,
        *,
        timeout: int | None = None,
    ) -> types.ShellState:
        """Show the address, the working directory and the history's size, without starting a
        browser.

        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.ShellState", self.run("session status", {"timeout": timeout}))

    def session_daemon_start(
        self,
        *,
        timeout: int | None = None,
    ) -> types.DaemonState:
        """Start the session's browser now. Any command that needs it would.

        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.DaemonState", self.run("session daemon-start", {"timeout": timeout}))

    def route_add(
        self,
        pattern: str,
        *,
        status: int | None = None,
        body: str | None = None,
        file: str | os.PathLike[str] | None = None,
        response_header: str | Sequence[str] | None = None,
        delay: int | None = None,
        abort: bool | None = None,
        timeout: int | None = None,
    ) -> types.Routes:
        """Answer, delay or fail the requests that match a pattern, in every tab, frame and
        worker.

        The newest route that matches is used. With only a delay, the request then goes on.

        :param pattern: A whole URL, or a path that begins with `/`. `*` matches anything.
        :param status: Answer with this status (default 200).
        :param body: Answer with this text.
        :param file: Answer with this file.
        :param response_header: Answer with this header, as `NAME:VALUE`. Without a
        `Content-Type`, one is chosen.
        :param delay: Wait this many milliseconds first.
        :param abort: Fail the request, as a broken network would.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.Routes", self.run("route add", {"pattern": pattern, "status": status, "body": body, "file": file, "responseHeader": response_header, "delay": delay, "abort": abort, "timeout": timeout}))

    def route_list(
        self,
        *,
        timeout: int | None = None,
    ) -> types.Routes:
        """List the routes, and how many requests each has matched.

        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.Routes", self.run("route list", {"timeout": timeout}))

    def route_clear(
        self,
        pattern: str | None = None,
        *,
        timeout: int | None = None,
    ) -> types.Routes:
        """Remove one route, or all.

        :param pattern: Its pattern (default: all).
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.Routes", self.run("route clear", {"pattern": pattern, "timeout": timeout}))

    def emulate(
        self,
        *,
        device: str | None = None,
        locale: str | None = None,
        timezone: str | None = None,
        geolocation: str | None = None,
        color_scheme: Literal["light", "dark"] | None = None,
        reduced_motion: bool | None = None,
        user_agent: str | None = None,
        offline: bool | None = None,
        time: str | None = None,
        reset: bool | None = None,
        timeout: int | None = None,
        budget: int | None = None,
        full: bool | None = None,
        settle: int | None = None,
    ) -> types.Emulated:
        """Show pages another device, place or time, in every tab and frame, new ones too.

        What is left out stays as it is. A page that has already looked may need a `reload`.

        :param device: A device's size, touch and user agent, such as `iPhone 15`, `Pixel 7`
        or `iPad landscape`.
        :param locale: The language and the formats, such as `de-DE`.
        :param timezone: The time zone, such as `Asia/Tokyo`.
        :param geolocation: The position as `latitude,longitude`. Pages get the permission to
        ask for it.
        :param color_scheme: The preferred colours.
        :param reduced_motion: Prefer reduced motion.
        :param user_agent: The user agent.
        :param offline: Cut pages off from the network.
        :param time: Stop the date at this time, such as `2030-01-31T09:00:00Z`. Timers run
        on.
        :param reset: First go back to the browser's own ways.
        :param timeout: Give up after this many milliseconds (default 30000).
        :param budget: Most characters to print (default 12000 for a snapshot, 4000 for a
        diff).
        :param full: Lift the budget.
        :param settle: Wait at most this many milliseconds for the effects (default 5000); 0
        waits one frame.
        """
        return cast("types.Emulated", self.run("emulate", {"device": device, "locale": locale, "timezone": timezone, "geolocation": geolocation, "colorScheme": color_scheme, "reducedMotion": reduced_motion, "userAgent": user_agent, "offline": offline, "time": time, "reset": reset, "timeout": timeout, "budget": budget, "full": full, "settle": settle}))

    def cookies_list(
        self,
        *,
        name: str | None = None,
        domain: str | None = None,
        timeout: int | None = None,
    ) -> types.CookieList:
        """List the browser's cookies, with their values.

        :param name: List only those with this name.
        :param domain: List only those of this domain, and of all under it.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.CookieList", self.run("cookies list", {"name": name, "domain": domain, "timeout": timeout}))

    def cookies_set(
        self,
        name: str,
        value: str,
        *,
        url: str | None = None,
        domain: str | None = None,
        path: str | os.PathLike[str] | None = None,
        expires: float | None = None,
        http_only: bool | None = None,
        secure: bool | None = None,
        same_site: Literal["Strict", "Lax", "None"] | None = None,
        timeout: int | None = None,
    ) -> types.CookiesChanged:
        """Set a cookie, by default for the current page's host.

        :param name: Its name.
        :param value: Its value.
        :param url: Set it for this address's host.
        :param domain: Set it for this host, or with a leading dot for this domain and all
        under it.
        :param path: The path that it is sent for (default `/`).
        :param expires: When it ends, in seconds since 1970 (default: with the browser).
        :param http_only: Keep scripts from it.
        :param secure: Send it only over https.
        :param same_site: Which requests from other sites carry it.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.CookiesChanged", self.run("cookies set", {"name": name, "value": value, "url": url, "domain": domain, "path": path, "expires": expires, "httpOnly": http_only, "secure": secure, "sameSite": same_site, "timeout": timeout}))

    def cookies_clear(
        self,
        *,
        name: str | None = None,
        domain: str | None = None,
        timeout: int | None = None,
    ) -> types.CookiesChanged:
        """Remove cookies: all, unless a name or a domain is given.

        :param name: Remove only those with this name.
        :param domain: Remove only those of this domain, and of all under it.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.CookiesChanged", self.run("cookies clear", {"name": name, "domain": domain, "timeout": timeout}))

    def storage_list(
        self,
        *,
        key: str | None = None,
        area: Literal["local", "session"] | None = None,
        frame: str | None = None,
        timeout: int | None = None,
    ) -> types.StorageItems:
        """List the page's local or session storage.

        :param key: List only this key.
        :param area: Which storage (default local).
        :param frame: A frame, or an element in one, whose storage is meant.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.StorageItems", self.run("storage list", {"key": key, "area": area, "frame": frame, "timeout": timeout}))

    def storage_set(
        self,
        key: str,
        value: str,
        *,
        area: Literal["local", "session"] | None = None,
        frame: str | None = None,
        timeout: int | None = None,
    ) -> types.StorageChanged:
        """Set an item of the page's local or session storage.

        :param key: Its key.
        :param value: Its value.
        :param area: Which storage (default local).
        :param frame: A frame, or an element in one, whose storage is meant.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.StorageChanged", self.run("storage set", {"key": key, "value": value, "area": area, "frame": frame, "timeout": timeout}))

    def storage_clear(
        self,
        key: str | None = None,
        *,
        area: Literal["local", "session"] | None = None,
        frame: str | None = None,
        timeout: int | None = None,
    ) -> types.StorageChanged:
        """Remove one item, or all, from the page's local or session storage.

        :param key: Its key (default: all).
        :param area: Which storage (default local).
        :param frame: A frame, or an element in one, whose storage is meant.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.StorageChanged", self.run("storage clear", {"key": key, "area": area, "frame": frame, "timeout": timeout}))

    def clipboard_read(
        self,
        *,
        timeout: int | None = None,
    ) -> types.Clipboard:
        """Give the text on the clipboard. A headless browser has a clipboard of its own.

        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.Clipboard", self.run("clipboard read", {"timeout": timeout}))

    def clipboard_write(
        self,
        text: str,
        *,
        timeout: int | None = None,
    ) -> types.Copied:
        """Put text on the clipboard.

        :param text: The text.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.Copied", self.run("clipboard write", {"text": text, "timeout": timeout}))

    def state_save(
        self,
        path: str | os.PathLike[str],
        *,
        timeout: int | None = None,
    ) -> types.StateSummary:
        """Save cookies and storage to a file that only you can read.

        Local storage and IndexedDB are saved for the origins that are open in a tab, or that
        this browser has visited, and session storage for the open tabs. Whoever has the file
        is signed in as you.

        :param path: The file.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.StateSummary", self.run("state save", {"path": path, "timeout": timeout}))

    def state_load(
        self,
        path: str | os.PathLike[str],
        *,
        timeout: int | None = None,
    ) -> types.StateSummary:
        """Add the cookies and storage of a saved file to the browser.

        It also reads Playwright's storage state, and a bare list of cookies. A page that is
        open may need a `reload`.

        :param path: The file.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.StateSummary", self.run("state load", {"path": path, "timeout": timeout}))

    def record_start(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        task: str | Mapping[str, Any] | None = None,
        instruction: str | None = None,
        id: str | None = None,
        screenshots: bool | None = None,
        timeout: int | None = None,
    ) -> types.Recorded:
        """Record the commands that follow, and what the page shows, for `grade`.

        :param path: The run's folder (default: a new one under `runs`).
        :param task: The task, with its checks: a JSON file, or the object itself.
        :param instruction: What the agent is asked to do, if no task says so.
        :param id: The run's id, which also picks one of several tasks (default: the folder's
        name).
        :param screenshots: Keep a picture of the page after each action.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.Recorded", self.run("record start", {"path": path, "task": task, "instruction": instruction, "id": id, "screenshots": screenshots, "timeout": timeout}))

    def record_stop(
        self,
        *,
        answer: str | None = None,
        ending: Literal["completed", "gave_up", "error", "step_limit", "timed_out", "crashed"] | None = None,
        timeout: int | None = None,
    ) -> types.Recorded:
        """End the recording.

        :param answer: The agent's final answer.
        :param ending: How the agent ended (default completed). With the last three, the run
        fails.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.Recorded", self.run("record stop", {"answer": answer, "ending": ending, "timeout": timeout}))

    def rerun(
        self,
        path: str | os.PathLike[str],
        *,
        origin: str | Sequence[str] | None = None,
        set: str | Sequence[str] | None = None,
        ignore: str | Sequence[str] | None = None,
        patience: int | None = None,
        record: str | None = None,
        timeout: int | None = None,
    ) -> types.Reran:
        """Do a recorded run again with no model, and stop at the first step whose effect
        differs.

        The browser is left as that step left it, so that an agent can take over.

        :param path: The run's folder.
        :param origin: Go to another site: `OLD=NEW`, such as
        `https://shop.example.com=http://localhost:8000`.
        :param set: Enter another value, or a masked password: `NAME=VALUE`, by the field's
        name.
        :param ignore: Don't compare texts that hold this text or match this `/regex/`.
        :param patience: How many milliseconds a step gets to find its element, and to show
        its effect (default 10000).
        :param record: Record the rerun in this folder.
        :param timeout: Give up after this many milliseconds (default 30000).
        """
        return cast("types.Reran", self.run("rerun", {"path": path, "origin": origin, "set": set, "ignore": ignore, "patience": patience, "record": record, "timeout": timeout}))


class SessionCommands(PageCommands):
    """The commands that a session runs."""

    def status(
        self,
    ) -> types.SessionStatus:
        """Show whether the session has a browser, without starting one."""
        return cast("types.SessionStatus", self.run("status", {}))

    def stop(
        self,
        *,
        force: bool | None = None,
    ) -> types.Stopped:
        """Close the session's browser. An attached browser is left running.

        A remote browser is released, and so is any that an earlier release left in doubt.

        :param force: End the browser and the daemon even if they don't answer.
        """
        return cast("types.Stopped", self.run("stop", {"force": force}))

    def session_daemon_stop(
        self,
    ) -> types.DaemonState:
        """Close the session's browser, as `stop` does."""
        return cast("types.DaemonState", self.run("session daemon-stop", {}))
