import copy
import errno
import os
import pickle

import testodelta
from support import BASELINE, CURRENT, TestCase, load_run, python, run_of
from testodelta import InvalidArgumentError, Policy, Run, compare


class Errors(TestCase):
    def test_a_missing_file_is_the_usual_error(self):
        path = self.folder / os.fsdecode(b"absent-\xff")
        with self.assertRaises(FileNotFoundError) as caught:
            compare(BASELINE, path)
        for error in caught.exception, pickle.loads(pickle.dumps(caught.exception)):
            self.assertIsInstance(error, testodelta.NotFoundError)
            self.assertEqual((error.errno, error.filename, error.path, error.line),
                             (errno.ENOENT, str(path), str(path), None))
            self.assertTrue(str(error).startswith(str(self.folder)))

    def test_a_corrupt_file_gives_its_path_and_line(self):
        path = self.folder / "TEST-cut.xml"
        path.write_bytes(b'<testsuite>\n<testcase name="a"/>\n<testcase na')
        with self.assertRaises(testodelta.MalformedError) as caught:
            Run.read(path)
        error = caught.exception
        self.assertEqual((error.path, error.line, error.status), (str(path), 3, "malformed"))

    def test_each_kind_has_its_class(self):
        load = load_run(1, profile="a")
        with self.assertRaises(testodelta.NoResultsError):
            Run.read(self.folder)
        with self.assertRaises(testodelta.LimitError):
            Run.read(CURRENT, max_depth=1)
        with self.assertRaises(testodelta.InputOutputError):
            load.save(self.folder)
        with self.assertRaises(testodelta.RunTypeMismatchError):
            compare(run_of(a="passed"), load)
        with self.assertRaises(testodelta.SameRunError):
            compare(load, load)
        with self.assertRaises(testodelta.ProfileMismatchError):
            compare(load, load_run(1, profile="b"))

    def test_an_unknown_option_is_an_error(self):
        for value in True, None:
            with self.assertRaisesRegex(TypeError, "unknown option 'subsets'"):
                compare(BASELINE, CURRENT, subsets=value)

    def test_a_value_that_does_not_fit_is_not_bent_until_it_does(self):
        for options in ({"subset": "no"}, {"threads": True}, {"max_expanded_bytes": -1},
                        {"threads": 2**64 + 1}, {"today": "soon"}, {"metrics": {"a": 1e999}}):
            self.assertRaises(InvalidArgumentError, compare, BASELINE, CURRENT, **options)
        self.assertRaises(InvalidArgumentError, Run.read, f"{CURRENT}\0.xml")
        self.assertRaises(InvalidArgumentError, Run.read, CURRENT, BASELINE, stages="ab")
        self.assertRaises(InvalidArgumentError, Run.read)
        self.assertRaisesRegex(ValueError, "markdown", Run.read(CURRENT).render, "yaml")
        self.assertRaises(InvalidArgumentError, Run.read(CURRENT).column, "kind")

    def test_an_object_of_another_type_never_reaches_the_library(self):
        run = Run.read(CURRENT)
        report = compare(BASELINE, run)
        for misuse in (lambda: compare(run, None), lambda: compare(run, report),
                       lambda: compare(run, run, policy=run), lambda: Run.from_bytes("text"),
                       lambda: compare(run, run, history=Policy()), lambda: Run.from_bytes(10),
                       lambda: compare(run, run, threads=1.5), lambda: report.find_track(run),
                       lambda: testodelta.Delta(run, 1), lambda: testodelta.CaseDiff(Policy(), run),
                       lambda: copy.copy(Policy()), lambda: pickle.dumps(Policy()), Run):
            self.assertRaises(TypeError, misuse)

    def test_a_library_that_cannot_be_used_is_an_import_error(self):
        for library, cause in (self.folder / "absent.so", "absent.so"), ("libm.so.6", "lacks"):
            environment = {**os.environ, "TESTODELTA_LIBRARY": str(library)}
            _, errors = self.outcome(python("import testodelta", env=environment))
            self.assertRegex(errors, f"ImportError: .*{cause}")
