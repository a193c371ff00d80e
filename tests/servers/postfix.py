"""Postfix and Dovecot as one small mail provider. It listens on loopback, and has no route to any other machine."""

import email
import email.policy
import imaplib
import os
import pwd
import shutil
import smtplib
import ssl
import subprocess
import time
from base64 import b64encode
from contextlib import contextmanager
from pathlib import Path

from clue_site.mail_urls import Account
from tests.servers.processes import LOOPBACK, Missing, Process, answers, free_port
from tests.servers.stores import Server

PASSWORD = "p@ss:/#?% \"'\\$word"
FOREIGN = "zoe@game.example"  # whose password is not ASCII
NO_PLUS = "plain@game.example"  # plus addresses of this mailbox are refused
LOSES_PLUS = "lossy@game.example"  # and of this one, thrown away
GONE = "gone@family.example"  # accepted, and then bounced
PASSWORDS = {
    **{f"{name}@game.example": PASSWORD for name in ("clue", "plain", "lossy")},
    **{f"{name}@family.example": "secret" for name in ("ann", "ben", "cat")},
    FOREIGN: "Schlüssel 🔑",
}
MX_DOMAIN = "mx.example"  # its mail goes to `mx_port`, on loopback

MAIN_CF = """\
compatibility_level = 3.6
queue_directory = {folder}/queue
data_directory = {folder}/postfix-data
maillog_file = {folder}/postfix.log
maillog_file_prefixes = {folder}
myhostname = provider.example
inet_interfaces = {loopback}
inet_protocols = ipv4
mydestination =
mynetworks =
relay_domains = {mx_domain}
alias_maps =
local_transport = error:5.1.2 nothing is delivered here
default_transport = error:5.1.2 this server has no route to other machines
relay_transport = smtp:[{loopback}]:{mx_port}
smtp_dns_support_level = disabled
smtp_tls_security_level = may
smtpd_peername_lookup = no
in_flow_delay = 0
recipient_delimiter = +
message_size_limit = 40000000
virtual_mailbox_domains = game.example family.example
virtual_mailbox_base = {folder}/mail
virtual_mailbox_maps = texthash:{folder}/mailboxes
virtual_alias_maps = inline:{{ {gone}=nobody@nowhere.example }}
virtual_uid_maps = static:{uid}
virtual_gid_maps = static:{gid}
smtpd_tls_chain_files = {folder}/key.pem {folder}/certificate.pem
smtpd_tls_security_level = may
smtpd_tls_auth_only = yes
smtpd_sasl_auth_enable = yes
smtpd_sasl_type = dovecot
smtpd_sasl_path = {folder}/run/postfix-auth
smtpd_relay_restrictions = permit_sasl_authenticated reject
smtpd_recipient_restrictions = check_recipient_access regexp:{folder}/recipients
"""
MASTER_CF = """\
{loopback}:{smtp_tls} inet n - n - - smtpd
{loopback}:{smtp_ssl} inet n - n - - smtpd -o smtpd_tls_wrappermode=yes
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
tlsmgr unix - - n 1000? 1 tlsmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
flush unix n - n 1000? 0 flush
proxymap unix - - n - - proxymap
smtp unix - - n - - smtp
error unix - - n - - error
retry unix - - n - - error
virtual unix - n n - - virtual
anvil unix - - n - 1 anvil
scache unix - - n - 1 scache
postlog unix-dgram n - n - 1 postlogd
"""
DOVECOT_CONF = """\
base_dir = {folder}/run
state_dir = {folder}/run
log_path = /dev/stderr
protocols = imap
listen = {loopback}
ssl_cert = <{folder}/certificate.pem
ssl_key = <{folder}/key.pem
auth_mechanisms = plain login
auth_failure_delay = 0
mail_location = maildir:{folder}/mail/%u
mail_fsync = never
mail_max_userip_connections = 100
passdb {{
  driver = passwd-file
  args = {folder}/passwords
  override_fields = nodelay=y
}}
userdb {{
  driver = static
  args = uid={uid} gid={gid} home={folder}/mail/%u
}}
namespace inbox {{
  inbox = yes
  separator = /
  mailbox Quarantine {{
    auto = create
    special_use = \\Junk
  }}
}}
service imap-login {{
  chroot =
  service_count = 0
  inet_listener imap {{
    port = {imap_tls}
  }}
  inet_listener imaps {{
    port = {imap_ssl}
  }}
}}
service auth {{
  unix_listener postfix-auth {{
    user = postfix
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
"""
QUEUES = ("active", "bounce", "corrupt", "defer", "deferred", "flush", "hold", "incoming", "private", "public", "trace")


class MailProvider(Server):
    """Clients must trust `certificate`, as they do with SSL_CERT_FILE set to it."""

    dovecot = None

    def __init__(self):
        path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
        self.programs = {name: shutil.which(name, path=path) for name in ("postconf", "dovecot", "openssl")}
        if not all(self.programs.values()):
            raise Missing("Postfix, Dovecot or openssl is not installed")
        if os.geteuid():
            raise Missing("Postfix starts only as root")
        self.ports = {
            f"{protocol}_{security}": free_port() for protocol in ("smtp", "imap") for security in ("tls", "ssl")
        }
        self.mx_port = free_port()

    def start(self):
        self._configure()
        asked = [self.programs["postconf"], "-dh", "daemon_directory"]
        daemons = Path(subprocess.run(asked, check=True, capture_output=True, text=True).stdout.strip())
        self.process = Process([daemons / "master", "-c", self.folder], self.folder / "postfix.log")
        self.start_dovecot()
        self.process.wait_until("Postfix answered", lambda: answers(self.ports["smtp_tls"]))
        return self

    def start_dovecot(self):
        command = [self.programs["dovecot"], "-F", "-c", self.folder / "dovecot.conf"]
        self.dovecot = Process(command, self.folder / "dovecot.log")
        self.dovecot.wait_until("Dovecot answered", lambda: answers(self.ports["imap_ssl"]))

    def stop(self):
        for process in filter(None, (self.process, self.dovecot)):
            process.kill()

    def _configure(self):
        folder, nobody = self.folder, pwd.getpwnam("nobody")
        folder.chmod(0o755)
        self.certificate = folder / "certificate.pem"
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=provider.example -days 2"
        files = ["-addext", f"subjectAltName=IP:{LOOPBACK}", "-keyout", folder / "key.pem", "-out", self.certificate]
        subprocess.run([self.programs["openssl"], *request.split(), *files], check=True, capture_output=True)
        values = {"folder": folder, "loopback": LOOPBACK, "uid": nobody.pw_uid, "gid": nobody.pw_gid, **self.ports}
        values |= {"gone": GONE, "mx_domain": MX_DOMAIN, "mx_port": self.mx_port}
        texts = {
            "main.cf": MAIN_CF.format(**values),
            "master.cf": MASTER_CF.format(**values),
            "dovecot.conf": DOVECOT_CONF.format(**values),
            "mailboxes": "".join(f"{address} {address}/\n" for address in PASSWORDS),
            "passwords": "".join(f"{a}:{{PLAIN.b64}}{b64encode(p.encode()).decode()}\n" for a, p in PASSWORDS.items()),
            "recipients": "/^plain\\+/ 550 5.1.1 User unknown\n/^lossy\\+/ DISCARD\n",
        }
        for name, text in texts.items():
            (folder / name).write_text(text)
            (folder / name).chmod(0o644)
            os.utime(folder / name, (time.time() - 60,) * 2)  # Postfix waits for a fresh file to settle
        owners = {"queue": "root", "queue/pid": "root", "mail": "nobody", "postfix-data": "postfix"}
        for name, owner in (owners | {f"queue/{queue}": "postfix" for queue in QUEUES}).items():
            (folder / name).mkdir()
            (folder / name).chmod(0o755)
            shutil.chown(folder / name, owner)

    @property
    def log(self):
        return self.process.output + self.dovecot.output

    def url(self, protocol, address="clue@game.example", security="tls", password=None):
        port = self.ports[f"{protocol}_{'ssl' if security == 'ssl' else 'tls'}"]
        return Account(protocol, security, LOOPBACK, port, address, password or PASSWORDS[address]).url

    def settings(self, address="clue@game.example"):
        """For a site whose mailbox is here."""
        urls = {"EMAIL_URL": self.url("smtp", address), "IMAP_URL": self.url("imap", address, "ssl")}
        return {"CLUE_ADDRESS": address, "SSL_CERT_FILE": str(self.certificate), **urls}

    def send(self, address, mail):
        """As that person's mail program would."""
        context = ssl.create_default_context(cafile=self.certificate)
        with smtplib.SMTP_SSL(LOOPBACK, self.ports["smtp_ssl"], "client.example", timeout=60, context=context) as smtp:
            smtp.login(address, PASSWORDS[address])
            smtp.send_message(mail, address)

    @contextmanager
    def imap(self, address="clue@game.example"):
        with imaplib.IMAP4(LOOPBACK, self.ports["imap_tls"], timeout=60) as client:
            client.authenticate("PLAIN", lambda _: f"\0{address}\0{PASSWORDS[address]}".encode())
            yield client

    def empty(self, address="clue@game.example"):
        with self.imap(address) as client:
            for folder in (line.split()[-1] for line in client.list()[1] if b"Noselect" not in line):
                if int(client.select(folder)[1][0]):
                    client.store("1:*", "+FLAGS", "\\Deleted")
                    client.expunge()


def mails_in(client, skip=0):
    """What a signed-in IMAP client finds in its inbox, after the first so many."""
    count = int(client.select("INBOX", readonly=True)[1][0])
    lines = client.fetch(f"{skip + 1}:{count}", "(BODY.PEEK[])")[1] if count > skip else ()
    return [email.message_from_bytes(line[1], policy=email.policy.default) for line in lines if isinstance(line, tuple)]
