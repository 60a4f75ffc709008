"""Runs a command as some user, beside stand-ins for daemons that answer with their place's name.

Usage: unshare --mount python3 with-sockets.py UID 'PLACE=STATE...' COMMAND...

A state is up, stale (nobody listens), mute (it hangs up) or foreign (up, in another user's folder).
/run and /tmp are empty but for these, and for the folders in KEEP, which has colons between them.
"""

import contextlib
import os
import socket
import subprocess
import sys
import threading
from pathlib import Path


def answer(listener, reply):
    while True:
        with listener.accept()[0] as caller, contextlib.suppress(BrokenPipeError):
            caller.recv(65536)
            caller.sendall(reply)


def empty_run_and_tmp():
    kept = {path: os.open(path, os.O_PATH) for path in os.environ["KEEP"].split(":")}
    for folder in ("/run", "/tmp"):
        subprocess.run(["mount", "-t", "tmpfs", "tmpfs", folder], check=True)
    for path, fd in kept.items():
        os.makedirs(path, exist_ok=True)
        bind = ["mount", "--no-canonicalize", "--bind", f"/proc/self/fd/{fd}", path]
        subprocess.run(bind, check=True, pass_fds=[fd])


def stand_in(folder, owner, name, state):
    folder.mkdir()
    os.chown(folder, owner + (state == "foreign"), -1)
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(str(folder / "zesd.sock"))
    (folder / "zesd.sock").chmod(0o666)
    if state != "stale":
        reply = f"HTTP/1.0 200 OK\r\nContent-Length: {len(name) + 1}\r\n\r\n{name}\n"
        listener.listen()
        arguments = listener, b"" if state == "mute" else reply.encode()
        threading.Thread(target=answer, args=arguments, daemon=True).start()


def main(uid, sockets, *command):
    os.umask(0o022)
    empty_run_and_tmp()
    os.mkdir("/run/user")
    os.chown("/run/user", int(uid), -1)
    places = {
        "system": "/run/zesd",
        "runtime": "/run/user/zesd",
        "tmp": f"/tmp/zesd-{uid}",
        "named": "/run/named",
    }
    for name, state in (each.split("=") for each in sockets.split()):
        stand_in(Path(places[name]), int(uid), name, state)
    return subprocess.run(command, user=int(uid), cwd="/").returncode


sys.exit(main(*sys.argv[1:]))
