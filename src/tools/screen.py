"""Runs scheddtop on a pseudo-terminal, for the tools that measure it."""

import fcntl
import os
import pty
import re
import select
import struct
import termios
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXECUTABLE = str(ROOT / "target/scheddtop")


def cpu_seconds(pid):
    """The CPU time of a process and all its threads, past and present, from the kernel's nanosecond clock."""
    return time.clock_gettime(~pid << 3 | 2)


class Screen:
    def __init__(self, *arguments, columns=80, rows=24, cwd=None, **environment):
        self.started = time.monotonic()
        self.seen = b""
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
            os.chdir(cwd or ".")
            settings = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "XDG_CONFIG_HOME": "/nonexistent"}
            os.execve(EXECUTABLE, [EXECUTABLE, *arguments], os.environ | settings | environment)

    def read(self, timeout):
        chunk = os.read(self.fd, 1 << 20) if select.select([self.fd], [], [], max(0, timeout))[0] else b""
        self.seen += chunk
        return chunk

    def until(self, pattern, timeout=120):
        """Waits for output, and returns the seconds since launch or the last key."""
        while not re.search(pattern, re.sub(rb"\x1b\[[\d;?]*[a-zA-Z]", b"", self.seen)):
            if time.monotonic() - self.started > timeout:
                raise TimeoutError(pattern)
            self.read(0.1)
        return time.monotonic() - self.started

    def watch(self, seconds):
        """Lets time pass, and returns the size of each burst of output."""
        end = time.monotonic() + seconds
        bursts = []
        while time.monotonic() < end:
            size = len(self.read(end - time.monotonic()))
            while size and (more := len(self.read(0.02))):
                size += more
            bursts += [size] if size else []
        self.seen = b""
        return bursts

    def press(self, keys, expected=rb"(?s)."):
        """Returns how long the answer to a key took."""
        while self.read(0):
            pass
        self.seen, self.started = b"", time.monotonic()
        os.write(self.fd, keys)
        return self.until(expected)

    def megabytes(self):
        return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[1]) / 1024

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.kill(self.pid, 15)
        self.watch_until_gone()
        os.waitpid(self.pid, 0)
        os.close(self.fd)

    def watch_until_gone(self):
        try:
            self.watch(5)
        except OSError:
            pass
