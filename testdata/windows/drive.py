"""Drives the Windows programs from outside, under Wine. .ci/checks/windows.sh sets up the prefix.

The programs and the projects are on drive C, so that paths and URIs are those of a real machine.
"""

import json
import os
import subprocess
import tempfile
import time
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

DRIVE = Path(os.environ["WINEPREFIX"], "drive_c")
COMMAND = ["wine", r"C:\bin\actionlint.exe"]
SERVER = ["wine", r"C:\bin\actionlint-lsp.exe"]


def action(name: str, *lines: str) -> bytes:
    """Returns an action as Notepad saves it, with CRLF."""
    keys = [f"name: {name}", "description: Café", "strategy_actor: local/s", "execution_actor: local/e"]
    return "".join(line + "\r\n" for line in [*keys, "definition_of_done: It is done.", *lines]).encode()


class Client:
    """Talks to the server as an editor does."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self.stdin, self.stdout = process.stdin, process.stdout

    def send(self, method: str, params: Any, **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.stdin.flush()

    def messages(self) -> Iterator[Any]:
        while header := self.stdout.readline():
            self.stdout.readline()
            yield json.loads(self.stdout.read(int(header.split(b":")[1])))

    def ask(self, method: str, params: Any) -> Any:
        self.send(method, params, id=1)
        return next(m for m in self.messages() if m.get("id") == 1 and "method" not in m)["result"]

    def await_rules(self, uri: str, rules: list[str]) -> None:
        for message in self.messages():
            if message.get("method") == "textDocument/publishDiagnostics" and message["params"]["uri"] == uri:
                if [d["code"] for d in message["params"]["diagnostics"]] == rules:
                    return
        raise AssertionError(f"the server ended before it gave {rules} for {uri}")


@contextmanager
def serving(command: list[str], folder: Path, root: str | None) -> Iterator[Client]:
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        client = Client(server)
        client.ask("initialize", {"rootUri": root, "capabilities": {}})
        client.send("initialized", {})
        yield client
        client.ask("shutdown", None)
        client.send("exit", None)
        assert server.wait() == 0


class Windows(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="My Project ", dir=DRIVE)))
        (self.folder / ".git").mkdir()
        self.file = self.write("actions/a.yaml", action("local/a", "readOnly: true # kept"))

    def write(self, path: str, text: bytes) -> Path:
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text)
        return file

    def lint(self, code: int, *args: str, folder: str = ".") -> subprocess.CompletedProcess[str]:
        done = subprocess.run([*COMMAND, *args], cwd=self.folder / folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, code, done.stdout + done.stderr)
        return done

    def findings(self, *args: str) -> list[tuple[str, str]]:
        report = json.loads(self.lint(1, "--format", "json", *args).stdout)
        return [(d["file"], d["rule"]) for d in report["diagnostics"]]

    @contextmanager
    def holding(self, path: str) -> Iterator[None]:
        """Keeps a file open in another program, as an editor or a scanner does."""
        with serving(["wine", "cmd", "/c", f"{SERVER[1]} 2>>{path}"], self.folder, None):  # it logs nothing
            yield

    def test_each_spelling_of_a_path_is_one_file(self) -> None:
        absolute = rf"c:\{self.folder.name}\actions\a.yaml"
        found = self.findings(r"actions\a.yaml", "actions/a.yaml", "ACTIONS", absolute)
        self.assertEqual([rule for _, rule in found], ["camel-case-key"])

    def test_wildcards(self) -> None:
        self.write("actions/[B].YAML", action("local/b", "state: draft"))
        self.write("actions/.actionlint.yaml", b"rules: {}\r\n")
        wanted = [(r"actions\[B].YAML", "invalid-state"), (r"actions\a.yaml", "camel-case-key")]
        self.assertEqual(self.findings(r"act*\*.yaml"), wanted)
        self.assertIn("no file matches it", self.lint(2, r"actions\*.yml").stderr)

    def test_configs_and_globs(self) -> None:
        self.write("base.yaml", b"callers: [scripts/**]\r\noverrides: [{files: [actions/a.*], rules: {}}]\r\n")
        self.write(".actionlint.yaml", b"\xef\xbb\xbfextends: base.yaml\r\nexclude: [actions/old]\r\n")
        self.write("actions/old/b.yaml", action("local/b", "state: draft"))
        self.write("scripts/ci/run.sh", b"agents plan use local/a --arg x=1\r\n")
        wanted = [(r"actions\a.yaml", "camel-case-key"), (r"scripts\ci\run.sh", "invalid-call")]
        self.assertEqual(self.findings(), wanted)

    def test_init_and_baseline(self) -> None:
        self.write("scripts/ci/run.sh", b"agents plan use local/a --arg x=1\r\n")
        self.lint(0, "--init", folder="actions")
        self.assertIn('- "scripts/**/*.sh"', (self.folder / ".actionlint.yaml").read_text())
        self.lint(0, "--write-baseline", r"ci\known.json")
        stored = json.loads((self.folder / "ci/known.json").read_text())
        self.assertEqual([e["file"] for e in stored["findings"]], ["../actions/a.yaml", "../scripts/ci/run.sh"])
        self.assertEqual(os.listdir(self.folder / "ci"), ["known.json"])
        self.assertIn("hides 2 findings.", self.lint(0, "--baseline", "ci/known.json").stderr)

    def test_sarif_paths_start_at_the_repository(self) -> None:
        self.file.rename(self.file.with_name("my café.yaml"))
        log = json.loads(self.lint(1, "--format", "sarif", folder="actions").stdout)
        location = log["runs"][0]["results"][0]["locations"][0]["physicalLocation"]
        self.assertEqual(location["artifactLocation"]["uri"], "actions/my%20caf%C3%A9.yaml")

    def test_fix_keeps_crlf_and_waits_for_a_held_file(self) -> None:
        before = self.file.read_bytes()
        with self.holding(r"actions\a.yaml"):
            self.assertIn("not fixed", self.lint(2, "--fix").stderr)
            self.assertEqual(self.file.read_bytes(), before)
            fix = subprocess.Popen([*COMMAND, "--fix"], cwd=self.folder, stderr=subprocess.DEVNULL)
            time.sleep(0.5)  # long enough for its first try to fail, unless the machine is busy
        self.assertEqual(fix.wait(), 0)
        self.assertEqual(self.file.read_bytes(), before.replace(b"readOnly", b"read_only"))
        self.assertEqual(os.listdir(self.file.parent), ["a.yaml"])

    def test_server_with_the_uris_of_vs_code(self) -> None:
        self.write(".actionlint.yaml", b"callers: [scripts/**]\r\n")
        script = self.write("scripts/run.sh", b"agents plan use local/a --arg x=1\r\n")
        root = "file:///c%3A/" + self.folder.name.replace(" ", "%20")
        uri, caller = root + "/actions/a.yaml", root + "/scripts/run.sh"
        with serving(SERVER, DRIVE, root) as client:

            def open_file(uri: str, language: str, file: Path) -> None:
                document = {"uri": uri, "languageId": language, "version": 1, "text": file.read_bytes().decode()}
                client.send("textDocument/didOpen", {"textDocument": document})

            open_file(uri, "yaml", self.file)
            client.await_rules(uri, ["camel-case-key"])  # and not duplicate-name, as if the disk's were another file
            open_file(caller, "shellscript", script)
            client.await_rules(caller, ["invalid-call"])
            on_name = {"textDocument": {"uri": caller}, "position": {"line": 0, "character": 18}}
            self.assertEqual([place["uri"] for place in client.ask("textDocument/definition", on_name)], [uri])


if __name__ == "__main__":
    unittest.main()
