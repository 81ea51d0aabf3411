import os
import re
import subprocess

from support import TOP, TestCase, python_with

PROGRAM = """\
import pathlib
import testodelta
from testodelta import Builder, History, Policy, Run, Store, compare

shared: testodelta.Options = {"subset": True, "policy": pathlib.Path("p"), "history": ["a"]}
report = compare("a", Run.read("b", "c", retries=True), **shared)
Builder(exit_status=0).add_case("a", "failed", source_file="a.py", source_line=1, tags=["db"])
Run.from_file(open("a", "rb"))
compare("a", "b", subest=True)  # wrong
compare("a", "b", subset="yes")  # wrong
Run.read("a", retry=True)  # wrong
Run.build(cases=[], idd=1)  # wrong
report.render("text", colour=True)  # wrong
Store("s").record("a", exit_code=0)  # wrong
History("a", window=3)  # wrong
Policy(fail_on_slow=True)  # wrong
Builder().add_case("a", "failed", line=1)  # wrong
"""


class Typing(TestCase):
    def test_mypy_finds_a_wrong_keyword_and_nothing_else(self):
        (self.folder / "program.py").write_text(PROGRAM)
        # On PYTHONPATH the package counts as installed, as it would be for a user.
        found = subprocess.run([python_with("mypy"), "-m", "mypy", "--strict", "--cache-dir",
                                os.devnull, "program.py"], cwd=self.folder, text=True,
                               env={**os.environ, "PYTHONPATH": str(TOP / "bindings/python")},
                               stdout=subprocess.PIPE).stdout
        self.assertEqual(re.findall(r"^(\S+): error", found, re.M),
                         [f"program.py:{number}" for number, line
                          in enumerate(PROGRAM.splitlines(), 1) if "# wrong" in line], found)
