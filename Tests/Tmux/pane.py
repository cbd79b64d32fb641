"""A real terminal for tokq: one tmux server with a shell in it, in a folder of its own."""

import os
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

PATIENCE = 60  # seconds; only a failing test waits this long


class Pane:
    def __init__(self, tokq: Path, width: int = 80, height: int = 24) -> None:
        self._temporary = tempfile.TemporaryDirectory(prefix="tokq-")
        self.folder = Path(self._temporary.name)
        shim = self.folder / "tokq"
        shim.write_text(f'#!/bin/sh\necho $$ >pid\nexec {shlex.quote(str(tokq.resolve()))} "$@"\n')
        shim.chmod(0o755)
        (self.folder / "tmux.conf").write_text("set -g status off\nset -s set-clipboard on\n")
        # Unlike bash, Debian's sh does not mend the terminal after a job, so it hides no fault.
        shell = ["env", f"PATH={self.folder}:{os.environ['PATH']}", "PS1=$ ", "sh", "-i"]
        size = ["-x", str(width), "-y", str(height)]
        self.tmux("-f", "tmux.conf", "new-session", "-d", *size, *shell)
        self.expect("$")

    def close(self) -> None:
        self.tmux("kill-server")
        self._temporary.cleanup()

    def tmux(self, *arguments: str) -> str:
        environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "HOME": str(self.folder)}
        command = ["tmux", "-u", "-S", str(self.folder / "socket"), *arguments]
        return subprocess.check_output(command, cwd=self.folder, env=environment, encoding="utf-8")

    def start(self, command: str) -> None:
        """Runs a command line, with its output in `out` unless it says otherwise."""
        for name in ("status", "out", "pid"):
            (self.folder / name).unlink(missing_ok=True)
        script = f"ulimit -c 0; stty -g >before; {{ {command}; }} >out; s=$?; stty -g >after; echo $s >status"
        (self.folder / "job").write_text(script)
        self.type("sh job\r")

    def type(self, text: str) -> None:
        self.tmux("send-keys", "-l", "--", text)

    def press(self, *keys: str) -> None:
        self.tmux("send-keys", *keys)

    def paste(self, text: str) -> None:
        (self.folder / "paste").write_text(text, encoding="utf-8")
        self.tmux("load-buffer", str(self.folder / "paste"), ";", "paste-buffer", "-p", "-d")

    def resize(self, width: int, height: int) -> None:
        self.tmux("resize-window", "-x", str(width), "-y", str(height))

    def lines(self, styled: bool = False) -> list[str]:
        return self.tmux("capture-pane", "-p", *(["-e", "-N"] if styled else [])).split("\n")[:-1]

    def text(self) -> str:
        """The screen, with each run of spaces as one."""
        return "\n".join(" ".join(line.split()) for line in self.lines())

    def variable(self, name: str) -> str:
        return self.tmux("display-message", "-p", f"#{{{name}}}").strip()

    def read(self, name: str) -> str:
        path = self.folder / name
        return path.read_text(encoding="utf-8") if path.exists() else ""

    def wait(self, what: str, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > deadline:
                raise AssertionError(f"never saw {what}:\n" + "\n".join(self.lines()))
            time.sleep(0.02)

    def expect(self, *present: str, without: tuple[str, ...] = ()) -> None:
        """Waits for one screen that has all of `present` and none of `without`."""

        def holds() -> bool:
            text = self.text()
            return all(part in text for part in present) and not any(part in text for part in without)

        self.wait(f"{present} without {without}", holds)

    def finish(self) -> tuple[int, str]:
        """Waits for the command's status and output, and checks that the terminal is as it was."""
        self.wait("the command end", lambda: self.read("status").endswith("\n"))
        if self.read("before") != self.read("after"):
            raise AssertionError("the terminal's modes were not restored")
        self.expect_normal_screen()
        return int(self.read("status")), self.read("out")

    def expect_normal_screen(self) -> None:
        wanted = {"alternate_on": "0", "cursor_flag": "1", "wrap_flag": "1"}
        self.wait("the normal screen", lambda: all(self.variable(k) == v for k, v in wanted.items()))
