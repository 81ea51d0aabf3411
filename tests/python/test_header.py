"""Fails when the package's functions, signatures or enum values drift from the header."""
import ctypes
import re
import unittest
from unittest import mock

import testodelta
from support import TOP
from testodelta import _abi, _columns, _keywords, _library

HEADER = re.sub(r"/\*.*?\*/", "", (TOP / "include/testodelta.h").read_text("utf-8"), flags=re.S)
ENUMS = {name: re.findall(r"TESTODELTA_(\w+) = (\d+)", body)
         for name, body in re.findall(r"typedef enum testodelta_(\w+) \{(.*?)\}", HEADER, re.S)}
OBJECTS = re.findall(r"typedef struct testodelta_(\w+)", HEADER)
SCALARS = {"void": None, "bool": ctypes.c_bool, "double": ctypes.c_double,
           "size_t": ctypes.c_size_t, "uint64_t": ctypes.c_uint64}


def spelling(declaration):
    """The type as the package writes it: `const testodelta_run **` is "run*"."""
    text = re.sub(r"^const char \*", "text", declaration.strip())
    text = re.sub(r"const|testodelta_|\s", "", text)
    return text.replace("*", "", 1) if text.rstrip("*") in OBJECTS else text


def signatures(pattern):
    return {name: [spelling(result)] + [spelling(re.sub(r"\w+$", "", each))
                                        for each in parameters.split(",") if each != "void"]
            for result, name, parameters in re.findall(pattern, HEADER, re.M)}


class Header(unittest.TestCase):
    maxDiff = None

    def test_every_function_is_declared_with_its_signature(self):
        functions = signatures(r"^((?:const )?\w+[ *\n]+)testodelta_(\w+)\(([^)]*)\);")
        self.assertEqual(set(functions), set(re.findall(r"testodelta_(\w+)\(", HEADER)))
        self.assertEqual(functions, {name: [re.sub("path|bytes", "text", each) for each in types]
                                     for name, types in _abi.SIGNATURES.items()})

    def test_every_type_is_passed_as_what_it_is(self):
        callbacks = signatures(r"^typedef (\w+) \(\*testodelta_(\w+)\)\(([^)]*)\);")
        expected = {**SCALARS, "text": ctypes.c_char_p, "path": ctypes.c_char_p,
                    "bytes": ctypes.c_char_p,
                    **dict.fromkeys(ENUMS, ctypes.c_int)}
        for name, types in callbacks.items():
            expected[name] = ctypes.CFUNCTYPE(*(SCALARS.get(t, ctypes.c_void_p) for t in types))
        self.assertEqual({name: entry[0] for name, entry in _abi.TYPES.items()}, expected)
        for name in set(sum(_abi.SIGNATURES.values(), [])) - set(expected):
            self.assertTrue(name in OBJECTS or name.endswith("*"), name)

    def test_every_enum_has_the_values_of_the_header(self):
        self.assertEqual(set(_abi.ENUMS), set(ENUMS))
        for name, constants in ENUMS.items():
            enum = _abi.ENUMS[name]
            self.assertIs(getattr(testodelta, enum.__name__), enum)
            self.assertEqual([(member.name, number) for number, member in enumerate(enum)],
                             [(word.split("_", 1)[-1], int(number)) for word, number in constants])
            self.assertEqual([member.value.encode() for member in enum] + [None],
                             [_abi._name_of[name](number) for number in range(len(enum) + 1)])

    def test_the_typed_keywords_are_those_of_the_library(self):
        for keywords, names in (
                (_keywords.Options,
                 {*testodelta.Option, "policy", "history", "metrics", "progress"}),
                (_keywords.Properties, set(testodelta.Property)),
                (_keywords.Settings, set(testodelta.Setting)),
                (_keywords.CaseFields, set(_columns.WRITABLE) - {"name", "status"})):
            self.assertEqual(set(keywords.__annotations__), names)

    def test_every_failure_has_its_own_exception(self):
        exported = [getattr(testodelta, name) for name in testodelta.__all__
                    if name.endswith("Error") and name != "Error"]
        self.assertCountEqual([each.status for each in exported], list(testodelta.Status)[1:])

    def test_the_versions_are_those_of_the_library(self):
        numbers = re.findall(r"#define TESTODELTA_VERSION_\w+ (\d+)", HEADER)
        self.assertEqual(testodelta.__version__, ".".join(numbers))
        current, age = re.findall(r"\[ABI_VERSION\], \[(\d+):\d+:(\d+)\]",
                                  (TOP / "configure.ac").read_text("utf-8"))[0]
        self.assertEqual(_library.SONAME, f"libtestodelta.so.{int(current) - int(age)}")

    def test_a_value_from_a_later_library_keeps_its_name(self):
        with mock.patch.dict(_abi._name_of, verdict=lambda number: b"postponed"):
            later = _abi.member(testodelta.Verdict, len(testodelta.Verdict))
        self.assertEqual((later, later.name, bool(later)), ("postponed", "POSTPONED", False))

    def test_make_installs_every_module(self):
        folder = TOP / "bindings/python"
        listed = re.findall(r"testodelta/(\w+\.py)", (folder / "local.mk").read_text("utf-8"))
        self.assertCountEqual(listed, [path.name for path in folder.glob("testodelta/*.py")])
