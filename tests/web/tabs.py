"""A browser's tab with no JavaScript and no browser: it sends only what the forms of its page hold and offer."""

from urllib.parse import urljoin

from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from tests.helpers import work


def seat_path(detective):
    return f"/play/{detective.player.link_key}/"


def words_in(node):
    return " ".join(node.text().split())


class Tab:
    def __init__(self, path):
        self.client, self.path = Client(enforce_csrf_checks=True, HTTP_HOST="localhost"), path
        self.go(path)

    def go(self, path=""):
        return self._show(self.client.get(urljoin(self.path, path), follow=True))

    def words(self, selector="main"):
        return " ".join(map(words_in, self.page.css(selector)))

    def values(self, selector, attribute="value"):
        return [node.attributes[attribute] for node in self.page.css(selector)]

    def press(self, button, **entered):
        """`button` is its value or its words."""
        found = [
            (form, node)
            for form in self.page.css("form")
            for node in form.css("button")
            if button in (node.attributes.get("value"), words_in(node))
        ]
        assert found, f"no button {button!r} on: {self.words()}"
        form, node = found[0]
        fields = _held(form) | {name: _offered(form, name, value) for name, value in entered.items()}
        fields |= {node.attributes["name"]: node.attributes["value"]} if "name" in node.attributes else {}
        self.sent = form.attributes.get("method", "get"), urljoin(self.path, form.attributes.get("action")), fields
        return self.send_again()

    def send_again(self):
        method, path, fields = self.sent
        response = getattr(self.client, method)(path, fields, follow=True)
        work()
        return self._show(response)

    def _show(self, response):
        self.response, self.page = response, LexborHTMLParser(response.text)
        self.path = f"{response.request['PATH_INFO']}?{response.request.get('QUERY_STRING', '')}".rstrip("?")
        return self


def _held(form):
    fields = {box.attributes["name"]: box.text() for box in form.css("textarea")}
    for field in form.css("input:not([type=radio], [type=checkbox]), input[checked]"):
        fields[field.attributes["name"]] = field.attributes.get("value", "on" * ("checked" in field.attributes)) or ""
    for menu in form.css("select"):
        option = menu.css_first("option[selected]") or menu.css_first("option")
        fields[menu.attributes["name"]] = option.attributes["value"] or ""
    return fields


def _offered(form, name, value):
    assert form.css(f"[name={name}]"), f"the form has no {name}"
    choices = form.css(f"[type=radio][name={name}]:not([disabled]), select[name={name}] option")
    assert not choices or value in [choice.attributes["value"] for choice in choices], f"{value} is not offered"
    return value
