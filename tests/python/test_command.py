"""`python -m testodelta`, and the wheel that carries the command."""
import os
import subprocess
import sys
import zipfile

from support import BASELINE, CURRENT, TOP, TestCase
from testodelta import _library, compare


def run(*arguments, **environment):
    return subprocess.run([sys.executable, *arguments], text=True, capture_output=True,
                          env={**os.environ, **environment})


class Command(TestCase):
    def test_the_module_is_the_command(self):
        ended = run("-m", "testodelta", "diff", "--format", "json", BASELINE, CURRENT)
        self.assertEqual((ended.returncode, ended.stdout),
                         (1, compare(BASELINE, CURRENT).render("json")))

    def test_the_signals_that_python_ignores_are_not_ignored(self):
        ended = run("-m", "testodelta", "-c", "kill -s PIPE $$", TESTODELTA_COMMAND="sh")
        self.assertLess(ended.returncode, 0)

    def test_a_missing_command_is_an_error_and_no_failure(self):
        ended = run("-m", "testodelta", TESTODELTA_COMMAND=str(self.folder / "absent"))
        self.assertEqual(ended.returncode, 2)
        self.assertIn("absent", ended.stderr)

    def test_a_wheel_is_packed_from_what_is_built(self):
        for name in "command", "NOTICE":
            (self.folder / name).write_text(name)
        name = run(TOP / "bindings/python/build_backend.py", "--library", _library.path,
                   "--command", self.folder / "command", "--notice", self.folder / "NOTICE",
                   "--platform", "one.two", self.folder).stdout.strip()
        self.assertRegex(name, r"^testodelta-[\d.]+-py3-none-one\.two\.whl$")
        with zipfile.ZipFile(self.folder / name) as wheel:
            info = name.split("-py3")[0] + ".dist-info"
            self.assertTrue(wheel.getinfo("testodelta/testodelta").external_attr >> 16 & 0o100)
            self.assertIn(b"Tag: py3-none-one\nTag: py3-none-two\n", wheel.read(f"{info}/WHEEL"))
            self.assertEqual(wheel.read(f"{info}/licenses/NOTICE"), b"NOTICE")
            self.assertLess({"pytest_testodelta.py", f"testodelta/{_library.SONAME}"},
                            set(wheel.namelist()))
            self.assertCountEqual(wheel.namelist(), [
                row.split(",")[0] for row in wheel.read(f"{info}/RECORD").decode().splitlines()])
