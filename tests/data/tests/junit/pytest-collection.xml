<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="2" failures="1" skipped="0" tests="4" time="0.221" timestamp="2027-01-02T14:18:43.986502" hostname="ci-host"><testcase classname="" name="tests.test_broken" file="tests/test_broken.py" time="0.000"><error message="collection failure">ImportError while importing test module '/ci/project/tests/test_broken.py'.
Hint: make sure your test modules/packages have valid Python names.
Traceback:
/usr/lib/python3.11/importlib/__init__.py:126: in import_module
    return _bootstrap._gcd_import(name[level:], package, level)
tests/test_broken.py:1: in &lt;module&gt;
    import nosuchmod
E   ModuleNotFoundError: No module named 'nosuchmod'</error></testcase><testcase classname="" name="tests.test_syntax" file="tests/test_syntax.py" time="0.000"><error message="collection failure">/usr/lib/python3/dist-packages/_pytest/python.py:618: in _importtestmodule
    mod = import_path(self.path, mode=importmode, root=self.config.rootpath)
/usr/lib/python3/dist-packages/_pytest/pathlib.py:533: in import_path
    importlib.import_module(module_name)
/usr/lib/python3.11/importlib/__init__.py:126: in import_module
    return _bootstrap._gcd_import(name[level:], package, level)
&lt;frozen importlib._bootstrap&gt;:1206: in _gcd_import
    ???
&lt;frozen importlib._bootstrap&gt;:1178: in _find_and_load
    ???
&lt;frozen importlib._bootstrap&gt;:1149: in _find_and_load_unlocked
    ???
&lt;frozen importlib._bootstrap&gt;:690: in _load_unlocked
    ???
/usr/lib/python3/dist-packages/_pytest/assertion/rewrite.py:159: in exec_module
    source_stat, co = _rewrite_test(fn, self.config)
/usr/lib/python3/dist-packages/_pytest/assertion/rewrite.py:342: in _rewrite_test
    tree = ast.parse(source, filename=strfn)
/usr/lib/python3.11/ast.py:50: in parse
    return compile(source, filename, mode, flags,
E     File "/ci/project/tests/test_syntax.py", line 1
E       def f(:
E             ^
E   SyntaxError: invalid syntax</error></testcase><testcase classname="tests.test_kiln.TestKiln" name="test_heats" file="tests/test_kiln.py" line="8" time="0.000" /><testcase classname="tests.test_kiln.TestKiln" name="test_fires" file="tests/test_kiln.py" line="11" time="0.000"><failure message="AssertionError: too hot&#10;assert 1400 &lt; 1300">self = &lt;test_kiln.TestKiln object at 0x7f4c1cb26710&gt;

    def test_fires(self):
&gt;       fire(1400)

tests/test_kiln.py:13: 
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 

degrees = 1400

    def fire(degrees):
&gt;       assert degrees &lt; 1300, "too hot"
E       AssertionError: too hot
E       assert 1400 &lt; 1300

tests/test_kiln.py:5: AssertionError</failure></testcase></testsuite></testsuites>