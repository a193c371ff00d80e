"""Postmark's and Mailgun's two sides, in the shapes that their manuals give: the sending API, and the webhooks."""

import email
import email.policy
import hashlib
import hmac
import json
import threading
import time
from base64 import b64decode, b64encode
from email.message import EmailMessage
from email.utils import parseaddr
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode
from uuid import uuid4

from tests.helpers import text_of
from tests.servers import LOOPBACK

SECRET = "clue:0123456789abcdef"
JSON, FORM = "application/json", "application/x-www-form-urlencoded"


def basic(secret):
    return f"Basic {b64encode(secret.encode()).decode()}"


class StandIn:
    """Keeps each mail as its reader would get it. Set `answer` to (status, JSON) to refuse, and `hangs` to stall."""

    def __init__(self):
        self.sent, self.answer, self.hangs, self.on_mail = [], None, False, lambda mail: None
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                if outer.hangs:
                    self.rfile.read()  # until the client gives up
                    return
                status, answer = outer.answer or outer.take(self.path, self.headers, body)
                self.send_response(status)
                self.send_header("Content-Type", JSON)
                self.end_headers()
                self.wfile.write(json.dumps(answer).encode())

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer((LOOPBACK, 0), Handler)
        self.url = f"http://{LOOPBACK}:{self.server.server_port}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()

    @property
    def settings(self):
        keys = {f"ANYMAIL_{self.name.upper()}_{key}": value for key, value in self.keys.items()}
        where = {f"ANYMAIL_{self.name.upper()}_API_URL": self.url, "no_proxy": LOOPBACK}
        return {"CLUE_ESP": self.name, "ANYMAIL_WEBHOOK_SECRET": SECRET, **keys, **where}

    def inbox(self, address):
        return [mail for mail in self.sent if parseaddr(mail["To"])[1] == address]

    def _deliver(self, request, headers, text, html, pictures):
        mail = EmailMessage()
        for name, value in headers.items():
            mail[name] = value
        mail.set_content(text)
        if html:
            mail.add_alternative(html, "html")
            for cid, data in pictures.items():
                mail.get_body(("related", "html")).add_related(data, "image", "png", cid=f"<{cid}>")
        mail.request = request
        self.sent.append(mail)
        self.on_mail(mail)


def _bodies(mail):
    return [text_of(mail, kind) if mail.get_body((kind,)) else "" for kind in ("plain", "html")]


class Postmark(StandIn):
    name, keys = "postmark", {"SERVER_TOKEN": "server-token"}

    def take(self, path, headers, body):
        assert path == "/email"
        if headers["X-Postmark-Server-Token"] != "server-token":
            return 401, {"ErrorCode": 10, "Message": "Request does not contain a valid Server token."}
        sent, own_id = json.loads(body), str(uuid4())
        heading = {header["Name"]: header["Value"] for header in sent["Headers"]}
        if heading.pop("X-PM-KeepID", "") != "true":
            heading["Message-ID"] = f"<{own_id}@mtasv.net>"
        heading |= {name: sent[name] for name in ("From", "To", "Subject")} | {"Reply-To": sent["ReplyTo"]}
        pictures = {a["ContentID"].removeprefix("cid:"): b64decode(a["Content"]) for a in sent.get("Attachments", ())}
        self._deliver(sent | {"MessageID": own_id}, heading, sent["TextBody"], sent.get("HtmlBody"), pictures)
        return 200, {"To": sent["To"], "MessageID": own_id, "ErrorCode": 0, "Message": "OK"}

    def tracks(self, mail):
        return (mail.request.get("TrackLinks"), mail.request.get("TrackOpens")) != ("None", False)

    def inbound(self, mail, sender, form="raw"):
        """Returns the path, the content type and the body of the post."""
        name, address = parseaddr(mail["From"])
        recipient, (text, html) = parseaddr(mail["To"])[1], _bodies(mail)
        others = [(k, str(v)) for k, v in mail.items() if k not in ("From", "To", "Cc", "Subject", "Date", "Reply-To")]
        posted = {
            "MessageStream": "inbound",
            "MessageID": str(uuid4()),
            "From": address,
            "FromFull": {"Email": address, "Name": name, "MailboxHash": ""},
            "To": recipient,
            "ToFull": [{"Email": recipient, "Name": "", "MailboxHash": recipient.split("@")[0].partition("+")[2]}],
            "CcFull": [],
            "BccFull": [],
            "OriginalRecipient": recipient,
            "Subject": str(mail["Subject"]),
            "Date": str(mail["Date"]),
            "TextBody": text,
            "HtmlBody": html,
            "Headers": [{"Name": k, "Value": v} for k, v in [("Return-Path", f"<{sender}>"), *others]],
            "Attachments": [
                {"Name": part.get_filename(), "ContentType": part.get_content_type(), "ContentID": ""}
                | {"Content": b64encode(part.get_content()).decode()}
                for part in mail.iter_attachments()
            ],
        }
        if form == "raw":
            posted["RawEmail"] = mail.as_bytes().decode()
        return "/anymail/postmark/inbound/", JSON, json.dumps(posted).encode()

    def report(self, mail, kind, words=""):
        posted = {
            "RecordType": "SpamComplaint" if kind == "SpamComplaint" else "Bounce",
            "MessageStream": "outbound",
            "ID": 4321,
            "Type": kind,
            "MessageID": mail.request["MessageID"],
            "Metadata": mail.request["Metadata"],
            "Details": words,
            "Email": mail.request["To"].title(),
            "BouncedAt": "2027-01-04T09:00:00.1234567Z",
        }
        return "/anymail/postmark/tracking/", JSON, json.dumps(posted).encode()


class Mailgun(StandIn):
    name, keys = "mailgun", {"API_KEY": "api-key", "WEBHOOK_SIGNING_KEY": "signing-key"}
    signing_key = "signing-key"

    def take(self, path, headers, body):
        assert path == "/game.example/messages"
        if headers["Authorization"] != basic("api:api-key"):
            return 401, {"message": "Invalid private key"}
        sent, pictures = {}, {}
        if headers["Content-Type"] == FORM:
            sent = dict(parse_qsl(body.decode()))
        else:
            whole = f"Content-Type: {headers['Content-Type']}\r\n\r\n".encode() + body
            for part in email.message_from_bytes(whole, policy=email.policy.HTTP).iter_parts():
                field, data = part.get_param("name", header="content-disposition"), part.get_payload(decode=True)
                if field == "inline":
                    pictures[part.get_filename()] = data
                else:
                    sent[field] = data.decode()
        heading = {name.removeprefix("h:"): value for name, value in sent.items() if name.startswith("h:")}
        heading |= {name.title(): sent[name] for name in ("from", "to", "subject")}
        self._deliver(sent, heading, sent["text"], sent.get("html"), pictures)
        return 200, {"id": heading["Message-Id"], "message": "Queued. Thank you."}

    def tracks(self, mail):
        return (mail.request.get("o:tracking-clicks"), mail.request.get("o:tracking-opens")) != ("no", "no")

    def _signature(self):
        stamp, token = str(int(time.time())), uuid4().hex
        digest = hmac.new(self.signing_key.encode(), (stamp + token).encode(), hashlib.sha256).hexdigest()
        return {"timestamp": stamp, "token": token, "signature": digest}

    def inbound(self, mail, sender, form="raw"):
        """`form` is "raw", "raw multipart" or "parsed"."""
        fields = {"sender": sender, "recipient": parseaddr(mail["To"])[1], "from": mail["From"], **self._signature()}
        if form == "parsed":
            text, html = _bodies(mail)
            fields |= {"message-headers": json.dumps(mail.items()), "body-plain": text}
            fields |= {"body-html": html} if html else {}
            return "/anymail/mailgun/inbound/", FORM, urlencode(fields).encode()
        fields = {name: value.encode() for name, value in fields.items()} | {"body-mime": mail.as_bytes()}
        if form == "raw":
            return "/anymail/mailgun/inbound_mime", FORM, urlencode(fields).encode()
        part = b'--edge\r\nContent-Disposition: form-data; name="%s"\r\n\r\n%s\r\n'
        body = b"".join(part % (name.encode(), value) for name, value in fields.items()) + b"--edge--\r\n"
        return "/anymail/mailgun/inbound_mime/", "multipart/form-data; boundary=edge", body

    def report(self, mail, kind, words=""):
        """`kind` is "complained", or a failure's severity and reason."""
        event = {"event": kind, "timestamp": time.time(), "recipient": mail.request["to"], "user-variables": {}}
        event["message"] = {"headers": {"message-id": mail["Message-ID"].strip("<>")}}
        if kind != "complained":
            severity, reason = kind.split()
            event |= {"event": "failed", "severity": severity, "reason": reason, "delivery-status": {"message": words}}
        posted = {"signature": self._signature(), "event-data": event}
        return "/anymail/mailgun/tracking/", JSON, json.dumps(posted).encode()
