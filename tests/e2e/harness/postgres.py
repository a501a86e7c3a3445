"""A PostgreSQL server of the tests' own, which listens only on a socket in a temporary folder."""

import contextlib
import os
import pwd
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

from harness.processes import PATIENCE, Process


def _program(name):
    """Debian keeps the server's programs off the PATH, in a folder for each version."""
    servers = sorted(Path("/usr/lib/postgresql").glob("*/bin/postgres"))
    assert servers, "PostgreSQL is missing; it is in Debian's postgresql"
    return servers[-1].with_name(name)


class Postgres(contextlib.ExitStack):
    def start(self):
        # Not one of pytest's folders, which another user cannot enter.
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="arbiter-postgres-")))
        initdb = self._launch("initdb", "--username=arbiter", "--auth=trust", "--no-sync", "--encoding=UTF8",
                              "--locale=C")
        assert initdb.popen.wait(2 * PATIENCE) == 0, initdb.output()
        server = self._launch("postgres", "-k", self.folder, "--port=5432", "--listen_addresses=", "--fsync=off",
                              "--shared_buffers=16MB")
        # On SIGTERM it would wait for its clients to leave.
        self.callback(server.stop, signal.SIGINT)
        server.wait_until(lambda: "ready to accept connections" in server.output(), "PostgreSQL")
        return self

    def url(self, database):
        return f"postgresql://arbiter@/{database}?host={self.folder}&port=5432"

    def new_database(self):
        """The URL of an empty one."""
        name = f"test_{uuid.uuid4().hex}"
        execute(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)

    def _launch(self, name, *arguments):
        command = ["setpriv", "--pdeathsig=QUIT"]
        # PostgreSQL will not run as root.
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            command += [f"--reuid={nobody.pw_uid}", f"--regid={nobody.pw_gid}", "--clear-groups"]
        command += [_program(name), "-D", self.folder / "data", *arguments]
        return self.enter_context(Process(command, self.folder / f"{name}.log", cwd=self.folder))


def execute(url, statement):
    subprocess.run([_program("psql"), "--no-psqlrc", "--quiet", "--command", statement, url], timeout=PATIENCE,
                   check=True)
