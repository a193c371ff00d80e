import os
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

LOOPBACK = "127.0.0.1"
ROOT = Path(__file__).parents[2]
_claims = []


class Missing(Exception):
    """A program that is not installed."""


def free_port():
    """A port that nothing has, that no outgoing connection will take, and that no other test process is given.

    The claim is the UDP port of the same number, which this process holds until it ends.
    """
    for step in range(10_000):
        port, claim = 20_000 + (os.getpid() * 61 + len(_claims) + step) % 10_000, socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind((LOOPBACK, port))
            socket.create_server((LOOPBACK, port)).close()
        except OSError:
            claim.close()
        else:
            _claims.append(claim)
            return port
    raise AssertionError("no port is free")


def wait_for(what, look, seconds=60):
    """Returns what `look` gives, once that is true."""
    end = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < end, f"waited {seconds} s for {what}"
        time.sleep(0.03)
    return found


def answers(port):
    with suppress(OSError), socket.create_connection((LOOPBACK, port), timeout=1):
        return True
    return False


class Process:
    """A program in a process group of its own, with its output added to a file."""

    def __init__(self, command, log, **popen):
        self.log = Path(log)
        with self.log.open("ab") as file:
            self.popen = subprocess.Popen(
                [*map(str, command)],
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
                start_new_session=True,
                **popen,
            )
        self.pid = self.popen.pid

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    @property
    def running(self):
        return self.popen.poll() is None

    def wait_until(self, what, look, seconds=120):
        wait_for(what, lambda: not self.running or look(), seconds)
        assert self.running, f"it exited before {what}:\n{self.output[-3000:]}"
        return self

    def send(self, sign):
        """To the whole group."""
        if self.popen.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, sign)

    def stop(self, how=signal.SIGTERM, seconds=30):
        """Returns the exit status. Whatever is left of the group after so many seconds is killed."""
        if self.popen.returncode is None:
            self.send(signal.SIGCONT)
            self.popen.send_signal(how)
            with suppress(subprocess.TimeoutExpired):
                self.popen.wait(0 if how == signal.SIGKILL else seconds)
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
        return self.popen.wait()

    def kill(self):
        return self.stop(signal.SIGKILL)
