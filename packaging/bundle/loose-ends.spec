# One folder build for all three systems. Run it through packaging/build.py.
import os
import subprocess
import sys
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

from app.version import VERSION
from app.watch.login import BUNDLE_ID

ROOT = Path(SPECPATH).parent.parent
ICON = str(ROOT / "build" / "icons" / ("app.icns" if sys.platform == "darwin" else "app.ico"))
PACKAGES = ("app", "locators", "parsers", "resources", "ui")

# Commands and stages are imported by name when first needed, so all are listed.
sources = [path.relative_to(ROOT) for name in PACKAGES for path in (ROOT / name).rglob("*.*")]
modules = [
    ".".join(path.with_suffix("").parts).removesuffix(".__init__")
    for path in sources
    if path.suffix == ".py"
]
data = [(str(ROOT / p), str(p.parent)) for p in sources if p.suffix not in (".py", ".pyc")]
# The About box reads each library's licence from its metadata.
metadata = copy_metadata("loose-ends", recursive=True) + copy_metadata("mcp", recursive=True)

analysis = Analysis(
    [str(Path(SPECPATH) / "entry.py")],
    pathex=[str(ROOT)],
    # The window reads its icon font from QtAwesome's folder, without importing it.
    hiddenimports=[*modules, "qtawesome"],
    datas=data + metadata,
    excludes=[
        *("huggingface_hub", "hf_xet", "fsspec", "pip", "setuptools", "tkinter"),
        *("mypy", "pytest", "_pytest", "PIL", "pygments", "rich"),
        *(f"PySide6.Qt{name}" for name in ("Qml", "Quick", "Sql", "Test", "UiTools", "Designer")),
    ],
)
# Qt's libraries have no 6 in their names on macOS.
QT = "Qt" if sys.platform == "darwin" else "Qt6"
UNUSED = (f"{QT}Qml", f"{QT}Quick", f"{QT}Pdf", "VirtualKeyboard", "virtualkeyboard", "qgtk3", "qvnc")
UNUSED += ("opengl32sw", "libonnxruntime.so", "libonnxruntime.1", "direct_url.json", "/tls/")
UNUSED += ("/translations/",)
for table in (analysis.binaries, analysis.datas):
    table[:] = [e for e in table if not any(part in Path(e[0]).as_posix() for part in UNUSED)]
if sys.platform == "linux":
    # A Python that brings its own OpenSSL or SQLite must not get the older one that Qt links to.
    brought = Path(sys.base_prefix) / "lib"
    analysis.binaries[:] = [
        (name, str(brought / name) if kind == "BINARY" and (brought / name).is_file() else path, kind)
        for name, path, kind in analysis.binaries
    ]
    # Graphics and font libraries must be the system's own. These are the ones Python needs.
    kept = ("ssl", "crypto", "ffi", "sqlite3", "bz2", "lzma", "zstd", "expat", "uuid", "mpdec")
    analysis.exclude_system_libraries([f"lib{name}.*" for name in kept])

archive = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        upx=False,
        icon=None if sys.platform == "linux" else ICON,
        codesign_identity=os.environ.get("MACOS_SIGNING_IDENTITY") or None,
    )


# A Windows program has either a console or none, so there the window gets one of its own.
programs = [program("loose-ends", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("Loose Ends", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="loose-ends", upx=False)

if sys.platform == "linux":
    # Python often comes with debug symbols. Stripping the wheels' libraries can break them.
    inside = Path(folder.name) / "_internal"
    own = [*inside.glob("libpython*"), *inside.glob("python3*/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-debug", *own], check=True)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Loose Ends.app",
        icon=ICON,
        bundle_identifier=BUNDLE_ID,
        version=VERSION,
        info_plist={
            "CFBundleVersion": VERSION,
            "LSApplicationCategoryType": "public.app-category.productivity",
            "LSMinimumSystemVersion": "14.0",
            "NSHighResolutionCapable": True,
            "NSRequiresAquaSystemAppearance": False,
        },
    )
