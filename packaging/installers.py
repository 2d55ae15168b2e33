"""Wrap the built folder in what each system's users expect to download."""

import os
import platform
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

from environment import QT_LIBRARIES, ROOT

BUILD, DIST, BUNDLE = ROOT / "build", ROOT / "dist", ROOT / "packaging" / "bundle"
VERSION = runpy.run_path(str(ROOT / "app" / "version.py"))["VERSION"]

CONTROL = """\
Package: loose-ends
Version: {version}
Architecture: {architecture}
Maintainer: The Loose Ends contributors
Installed-Size: {kilobytes}
Depends: {depends}
Recommends: xdg-utils
Suggests: thunderbird
Section: mail
Priority: optional
Description: what you promised and what you are waiting for
 Reads the mail that Thunderbird keeps on this computer, lists the threads that
 went quiet, and drafts each follow-up with its sources. It never sends.
"""


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=ROOT)


def size_of(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir())


def fresh(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def make_deb() -> None:
    if not shutil.which("dpkg-deb"):
        print("There is no dpkg-deb here, so only the folder was built.", file=sys.stderr)
        return
    tree = fresh(BUILD / "deb")
    shutil.copytree(DIST / "loose-ends", tree / "opt/loose-ends", symlinks=True)
    for source, target in {
        BUNDLE / "loose-ends.desktop": "applications/loose-ends.desktop",
        ROOT / "resources/icons/loose-ends.svg": "icons/hicolor/scalable/apps/loose-ends.svg",
        ROOT / "LICENSE": "doc/loose-ends/copyright",
    }.items():
        (tree / "usr/share" / target).parent.mkdir(parents=True)
        shutil.copyfile(source, tree / "usr/share" / target)
    fresh(tree / "usr/bin").joinpath("loose-ends").symlink_to("/opt/loose-ends/loose-ends")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    libc = f"libc6 (>= {platform.libc_ver()[1]})"
    control = CONTROL.format(
        version=VERSION,
        architecture=architecture,
        kilobytes=size_of(tree) // 1024,
        depends=", ".join([libc, "libstdc++6", "zlib1g", *QT_LIBRARIES.values()]),
    )
    fresh(tree / "DEBIAN").joinpath("control").write_text(control, "utf-8")
    run("chmod", "-R", "u=rwX,go=rX", tree)
    package = DIST / f"loose-ends_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "-z2", "--build", tree, package)


def make_dmg() -> None:
    """PyInstaller has signed the app already, with the identity if one is given."""
    app, image = DIST / "Loose Ends.app", DIST / f"Loose-Ends-{VERSION}.dmg"
    run("codesign", "--verify", "--deep", "--strict", app)
    tree = fresh(BUILD / "dmg")
    run("ditto", app, tree / app.name)
    (tree / "Applications").symlink_to("/Applications")
    options = ("-volname", "Loose Ends", "-format", "ULFO", "-ov")
    run("hdiutil", "create", *options, "-srcfolder", tree, image)
    if identity := os.environ.get("MACOS_SIGNING_IDENTITY"):
        run("codesign", "--sign", identity, "--timestamp", image)
        if profile := os.environ.get("MACOS_NOTARY_PROFILE"):
            run("xcrun", "notarytool", "submit", image, "--keychain-profile", profile, "--wait")
            run("xcrun", "stapler", "staple", image)


def make_windows_installer() -> None:
    usual = Path(os.environ["PROGRAMFILES(X86)"]) / "NSIS"
    makensis = shutil.which("makensis") or shutil.which("makensis", path=usual)
    if not makensis:
        sys.exit("The folder is built. The installer needs NSIS: winget install NSIS.NSIS")
    values = {
        "VERSION": VERSION,
        "SOURCE": DIST / "loose-ends",
        "ICON": BUILD / "icons" / "app.ico",
        "OUTPUT": DIST / f"Loose-Ends-{VERSION}-setup.exe",
    }
    run(
        makensis, *(f"-D{name}={value}" for name, value in values.items()), BUNDLE / "installer.nsi"
    )
