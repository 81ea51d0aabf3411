import doctest
import inspect
import operator
import os
import re
import shutil

import testodelta
from support import BASELINE, CURRENT, TOP, TestCase

PAGE = (TOP / "man/testodelta-python.3").read_text("utf-8")


def spelling(function):
    """The parameters as the page writes them."""
    if isinstance(function, type):
        function = function.__init__ if function.__new__ is object.__new__ else function.__new__
    parameters = [each.replace(annotation=each.empty)
                  for each in inspect.signature(function).parameters.values()
                  if each.name not in ("self", "cls")]
    return str(inspect.Signature(parameters))[1:-1].replace(",", "")


def methods_of(cls):
    return {name: getattr(cls, name) for name in dir(cls) if not name.startswith("_")
            and str(getattr(getattr(cls, name), "__module__", "")).startswith("testodelta")
            and callable(getattr(cls, name))}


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

    def test_every_signature_is_that_of_the_code(self):
        stated = {}
        for name, parameters in re.findall(r"^\.(?:It )?Fn (\S+)(.*?)(?: [.,])?$", PAGE, re.M):
            if parameters or "." in name or hasattr(testodelta, name):
                function = operator.attrgetter(name)(testodelta)
                self.assertEqual(parameters.strip(), spelling(function), name)
                stated.setdefault(name.split(".")[-1], []).append(spelling(function))
        classes = [each for each in map(vars(testodelta).get, testodelta.__all__)
                   if isinstance(each, type) and not issubclass(each, str)]
        for cls in classes:
            for name, method in methods_of(cls).items():
                self.assertIn(spelling(method), stated.get(name, []), f"{cls.__name__}.{name}")
