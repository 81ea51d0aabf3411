"""A PEP 517 backend that builds the library and the command with autotools, and bundles them.

Settings, as in `pip install --config-settings library=system`:
    library=system      bundle nothing, and use the copy that is installed
    configure=OPTIONS   pass these to configure, such as --without-libarchive

Run as a program, it packs a wheel from a library and a command that are built already.
"""
from __future__ import annotations

import argparse
import base64
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import Mapping, Sequence

HERE = Path(__file__).resolve().parent
# An sdist holds the library's sources. In a checkout, they hold this folder.
TOP = HERE / "library" if (HERE / "PKG-INFO").exists() else HERE.parent.parent

SOURCES = "configure.ac Makefile.am lib include tests bindings man README bootstrap NEWS HACKING"
GENERATED = "configure Makefile.in aclocal.m4 config.h.in .build-aux"
LEFTOVERS = shutil.ignore_patterns("*.o", "*.lo", "*.la", ".deps", ".libs", ".dirstamp", "*.pyc")
# Unpacking may reorder file times, and make would then call autotools that a release does not need.
MAKE = ["make", "ACLOCAL=:", "AUTOCONF=:", "AUTOHEADER=:", "AUTOMAKE=:"]
ADVICE = """On Debian or Ubuntu, this installs what the build takes:
    apt-get install autoconf automake gcc libarchive-dev libc6-dev libexpat1-dev libjson-c-dev \\
        libtool libxxhash-dev make pkg-config zlib1g-dev
To use a libtestodelta that is installed already, give pip --config-settings library=system."""


def _give_up(problem: str) -> SystemExit:
    """Unlike other exceptions, this one shows no traceback."""
    return SystemExit(f"error: cannot build libtestodelta: {problem}\n{ADVICE}")


def _version() -> str:
    if not (TOP / "configure.ac").exists():
        raise SystemExit(f"error: the sources of libtestodelta are not in {TOP}; install from a "
                         "whole checkout, an sdist or a wheel")
    return str(re.findall(r"AC_INIT\(.*\[([\d.]+)\]", (TOP / "configure.ac").read_text("utf-8"))[0])


def _metadata() -> str:
    return (f"Metadata-Version: 2.1\nName: testodelta\nVersion: {_version()}\n"
            "Summary: What changed between two test or load runs, and whether it may ship\n"
            "Requires-Python: >=3.9\nClassifier: Framework :: Pytest\n"
            "Classifier: Typing :: Typed\n")


def _run(folder: Path, *command: str) -> None:
    print("+", shlex.join(command), flush=True)
    if subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL).returncode:
        raise _give_up(f"{command[0]} failed, for the reason above.")


def _configure(work: Path, *options: str) -> None:
    """Works on a copy, which leaves the sources clean and does not mind their being configured."""
    is_release = (TOP / "configure").exists() and not (TOP / ".git").exists()
    tools = ["make", os.environ.get("CC") or "cc", os.environ.get("PKG_CONFIG") or "pkg-config"]
    tools += [] if is_release else ["autoreconf", "automake", "libtoolize"]
    missing = [tool for tool in tools if not shutil.which(shlex.split(tool)[0])]
    if missing:
        raise _give_up(f"these programs are missing: {', '.join(missing)}.")
    for name in SOURCES.split() + (GENERATED.split() if is_release else []):
        if (TOP / name).is_dir():
            shutil.copytree(TOP / name, work / name, ignore=LEFTOVERS)
        else:
            shutil.copy2(TOP / name, work / name)
    if not is_release:
        _run(work, "autoreconf", "--install")
    _run(work, "sh", "./configure", "--quiet", "--disable-static", "--disable-dependency-tracking",
         "--without-python", "--without-lua", *options)


def _package() -> list[Path]:
    return sorted([*HERE.glob("testodelta/*.py"), HERE / "testodelta/py.typed",
                   HERE / "_testodelta_command.py", HERE / "pytest_testodelta.py"])


def _record_line(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def _pack(folder: str, platform: str, binaries: Mapping[str, Path],
          notices: Sequence[Path] = ()) -> str:
    """`platform` is a tag, or several joined by dots. `binaries` go into the package."""
    release = f"testodelta-{_version()}"
    info = f"{release}.dist-info"
    executables = {f"testodelta/{name}": path for name, path in binaries.items()}
    paths = {**{path.relative_to(HERE).as_posix(): path for path in _package()}, **executables,
             **{f"{info}/licenses/{path.name}": path for path in notices}}
    files = {name: path.read_bytes() for name, path in paths.items()}

    entry_points = "[pytest11]\ntestodelta = pytest_testodelta\n"
    if binaries:  # else the script would hide the system's command, which it needs
        entry_points += "[console_scripts]\ntestodelta = _testodelta_command:main\n"
    tags = "".join(f"Tag: py3-none-{each}\n" for each in platform.split("."))
    files[f"{info}/entry_points.txt"] = entry_points.encode()
    files[f"{info}/METADATA"] = _metadata().encode()
    files[f"{info}/WHEEL"] = (f"Wheel-Version: 1.0\nGenerator: testodelta\n{tags}"
                              f"Root-Is-Purelib: {'false' if binaries else 'true'}\n").encode()
    record = "".join(_record_line(name, data) for name, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    wheel = Path(folder, f"{release}-py3-none-{platform}.whl")
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name in executables else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_wheel(wheel_directory: str, config_settings: Mapping[str, str] | None = None,
                metadata_directory: str | None = None) -> str:
    settings = {"library": "bundled", "configure": "", **(config_settings or {})}
    if settings["library"] == "system":
        return _pack(wheel_directory, "any", {})
    if settings["library"] != "bundled":
        raise SystemExit("error: the setting library is either bundled or system")
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        _configure(work, *shlex.split(settings["configure"]))
        # With the library's objects in it, the command runs wherever the package is installed.
        _run(work, *MAKE, f"-j{os.cpu_count() or 1}",
             "testodelta_LDADD=$(libtestodelta_la_OBJECTS) $(libtestodelta_la_LIBADD)")
        soname = re.findall(r"dlname='(.+)'", (work / "libtestodelta.la").read_text("utf-8"))[0]
        return _pack(wheel_directory, re.sub(r"[-.]", "_", sysconfig.get_platform()),
                     {soname: work / ".libs" / soname, "testodelta": work / "testodelta"})


def _anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    return entry


def build_sdist(sdist_directory: str, config_settings: Mapping[str, str] | None = None) -> str:
    """It holds what `make dist` packs, so installing it takes no autotools."""
    release = f"testodelta-{_version()}"
    sdist = Path(sdist_directory, f"{release}.tar.gz")
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        _configure(work, *shlex.split((config_settings or {}).get("configure", "")))
        _run(work, *MAKE, "--silent", "distdir", "distdir=library")
        (work / "PKG-INFO").write_text(_metadata(), "utf-8")
        with tarfile.open(sdist, "w:gz", format=tarfile.PAX_FORMAT) as archive:
            for root, paths in ((HERE, [HERE / "pyproject.toml", HERE / "build_backend.py"]),
                                (HERE, _package()), (work, [work / "PKG-INFO", work / "library"])):
                for path in paths:
                    archive.add(path, f"{release}/{path.relative_to(root)}", filter=_anonymous)
    return sdist.name


def main() -> None:
    parser = argparse.ArgumentParser(description="Packs a wheel, and prints its name.")
    parser.add_argument("--library", required=True, type=Path, help="the shared library")
    parser.add_argument("--command", required=True, type=Path,
                        help="the command: static, or with the run path $ORIGIN")
    parser.add_argument("--platform", required=True, help="a tag, such as manylinux_2_17_x86_64")
    parser.add_argument("--notice", action="append", default=[], type=Path,
                        help="a licence notice; repeat it for each, under different file names")
    parser.add_argument("folder", help="where the wheel goes")
    given = parser.parse_args()
    if len({path.name for path in given.notice}) < len(given.notice):
        parser.error("two notices have the same file name")
    soname = "libtestodelta.1.dylib" if "macosx" in given.platform else "libtestodelta.so.1"
    print(_pack(given.folder, given.platform,
                {soname: given.library, "testodelta": given.command}, given.notice))


if __name__ == "__main__":
    main()
