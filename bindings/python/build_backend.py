"""A PEP 517 backend that builds libtestodelta with its own build system, and bundles it.

Settings, as in `pip install --config-settings library=system`:
    library=system      bundle nothing, and use the copy that is installed
    configure=OPTIONS   pass these to configure, such as --without-libarchive
"""
from __future__ import annotations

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
from typing import Mapping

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
            "Requires-Python: >=3.9\nClassifier: Typing :: Typed\n")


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


def _build_library(options: list[str]) -> tuple[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        _configure(work, *options)
        _run(work, *MAKE, f"-j{os.cpu_count() or 1}", "libtestodelta.la")
        soname = re.findall(r"dlname='(.+)'", (work / "libtestodelta.la").read_text("utf-8"))[0]
        return soname, (work / ".libs" / soname).read_bytes()


def _package() -> list[Path]:
    return sorted([*HERE.glob("testodelta/*.py"), HERE / "testodelta/py.typed"])


def _record_line(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def build_wheel(wheel_directory: str, config_settings: Mapping[str, str] | None = None,
                metadata_directory: str | None = None) -> str:
    settings = {"library": "bundled", "configure": "", **(config_settings or {})}
    if settings["library"] not in ("bundled", "system"):
        raise SystemExit("error: the setting library is either bundled or system")
    release = f"testodelta-{_version()}"
    files = {f"testodelta/{path.name}": path.read_bytes() for path in _package()}
    platform = "any"
    if settings["library"] == "bundled":
        soname, library = _build_library(shlex.split(settings["configure"]))
        files[f"testodelta/{soname}"] = library
        platform = re.sub(r"[-.]", "_", sysconfig.get_platform())

    tag = f"py3-none-{platform}"
    info = f"{release}.dist-info"
    files[f"{info}/METADATA"] = _metadata().encode()
    files[f"{info}/WHEEL"] = (f"Wheel-Version: 1.0\nGenerator: testodelta\nTag: {tag}\n"
                              f"Root-Is-Purelib: {str(platform == 'any').lower()}\n").encode()
    record = "".join(_record_line(name, data) for name, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    wheel = Path(wheel_directory, f"{release}-{tag}.whl")
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel.name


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
