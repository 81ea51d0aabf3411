import doctest
import os
import re
import shutil

import testodelta
from support import BASELINE, CURRENT, TOP, TestCase

PAGE = (TOP / "man/testodelta-python.3").read_text("utf-8")


class Manual(TestCase):
    def test_the_examples_print_what_the_page_shows(self):
        for run in BASELINE, CURRENT:
            shutil.copytree(run, self.folder / run.name)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        blocks = re.findall(r"^\.Bd -literal[^\n]*\n(.*?)^\.Ed", PAGE, re.M | re.S)
        text = "\n".join(blocks).replace("\\&", "").replace("\\(aq", "'")
        examples = doctest.DocTestParser().get_doctest(text, {}, "testodelta-python.3", None, 0)
        failed, attempted = doctest.DocTestRunner().run(examples)
        self.assertEqual((failed, attempted), (0, PAGE.count(">>>")))

    def test_it_names_everything_public(self):
        names = {*testodelta.__all__, *testodelta.Option, *testodelta.Setting}
        for name in testodelta.__all__:
            cls = getattr(testodelta, name)
            if isinstance(cls, type) and not issubclass(cls, str):
                names.update(each for each in vars(cls) if not each.startswith("_"))
        self.assertEqual(names - set(re.findall(r"\w+", PAGE)), set())
