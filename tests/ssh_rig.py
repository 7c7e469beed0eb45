"""An sshd of our own on loopback, whose sessions find only a shell's basic tools."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest

from support import require

URL = "ssh://board"
TOOLS = ("sh", "cat", "chmod", "grep", "mktemp", "rm", "sleep", "tail", "uname")


@dataclass
class Server:
    folder: Path

    def logins(self):
        return (self.folder / "log").read_text().count("Accepted publickey")

    def leftovers(self):
        return list((self.folder / "tmp").rglob("*"))

    def refuse_logins(self):
        (self.folder / "authorized").write_text("")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def write_configuration(folder, port):
    for name in ("host", "user"):
        keygen = [require("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", folder / name]
        subprocess.run(keygen, check=True)
    (folder / "authorized").write_text((folder / "user.pub").read_text())
    (folder / "known").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
    for name in ("tmp", "tools", "bin"):
        (folder / name).mkdir()
    for tool in TOOLS:
        (folder / "tools" / tool).symlink_to(require(tool))
    (folder / "sshd_config").write_text(f"""
        ListenAddress 127.0.0.1:{port}
        HostKey {folder}/host
        AuthorizedKeysFile {folder}/authorized
        AuthenticationMethods publickey
        StrictModes no
        PidFile none
        SetEnv HOME={folder}
        ForceCommand env -i PATH={folder}/tools TMPDIR={folder}/tmp sh -c "$SSH_ORIGINAL_COMMAND"
    """)
    (folder / "ssh_config").write_text(f"""
        HostName 127.0.0.1
        Port {port}
        IdentityFile {folder}/user
        IdentitiesOnly yes
        IdentityAgent none
        UserKnownHostsFile {folder}/known
    """)
    # ssh takes the user's home from the password file, so only -F can stand in for ~/.ssh/config.
    (folder / "bin/ssh").write_text(
        f'#!/bin/sh\ncase "$*" in *ControlMaster=yes*) echo $$ > {folder}/master;; esac\n'
        f'exec {require("ssh")} -F {folder}/ssh_config "$@"\n'
    )
    (folder / "bin/ssh").chmod(0o755)


@contextmanager
def serving(folder):
    """Yields whether sshd listens: another process may take the free port before it does."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    write_configuration(folder, port)
    (folder / "log").touch()
    command = [require("sshd"), "-D", "-f", folder / "sshd_config", "-E", folder / "log"]
    with subprocess.Popen(command) as sshd:
        try:
            wait_until(lambda: sshd.poll() or "listening" in (folder / "log").read_text())
            yield sshd.poll() is None
        finally:
            sshd.terminate()


@pytest.fixture
def server(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("PATH", os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
    with suppress(OSError):
        Path("/run/sshd").mkdir(mode=0o755)  # root's sshd needs it, and a container has none
    for _ in range(3):
        folder = tmp_path_factory.mktemp("sshd")
        with serving(folder) as is_listening:
            if is_listening:
                monkeypatch.setenv("PATH", str(folder / "bin"), prepend=os.pathsep)
                yield Server(folder)
                return
    pytest.fail((folder / "log").read_text())
