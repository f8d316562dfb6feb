"""What a page offers: its links, its pictures, and what each button of each form would send."""

from html.parser import HTMLParser
from typing import NamedTuple


class Button(NamedTuple):
    method: str
    action: str
    label: str
    fields: list  # as a browser would send them, untouched
    blanks: list  # the names of those that are empty, and whether each is required


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.links, self.ways_on, self.ids, self.buttons = [], [], set(), []
        self._form = self._select = self._button = None
        self._is_in_main = False
        self.feed(text)

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        self.ids.add(given.get("id"))
        self._is_in_main |= tag == "main"
        if link := given.get("href") or given.get("src"):
            self.links.append(link)
            if tag == "a" and self._is_in_main:
                self.ways_on.append(link)
        if tag == "form":
            self._form, self._pressed = Button(given.get("method"), given["action"], "", [], []), []
        elif self._form and tag == "button" and given.get("type") != "button":
            self._button = given | {"label": ""}
        elif self._form and tag == "select":
            self._select, self._options = given, []
        elif self._select and tag == "option":
            self._options.insert(0 if "selected" in given else len(self._options), given["value"])
        elif self._form and tag in ("input", "textarea"):
            self._add_field(given)

    def _add_field(self, given):
        is_unticked = given.get("type") in ("checkbox", "radio") and "checked" not in given
        if given.get("value") and not is_unticked:
            self._form.fields.append((given["name"], given["value"]))
        else:
            self._form.blanks.append((given["name"], "required" in given))

    def handle_data(self, text):
        if self._button:
            self._button["label"] += text

    def handle_endtag(self, tag):
        if tag == "main":
            self._is_in_main = False
        elif tag == "select":
            choices = [o for o in self._options if o or "required" not in self._select]
            self._add_field(self._select | {"value": next(iter(choices), "")})
            self._select = None
        elif tag == "button" and self._button:
            self._pressed.append(self._button)
            self._button = None
        elif tag == "form":
            for each in self._pressed:
                own = [(each["name"], each["value"])] if "name" in each else []
                fields = self._form.fields + own
                self.buttons.append(self._form._replace(label=each["label"].strip(), fields=fields))
            self._form = None
