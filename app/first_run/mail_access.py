"""Who needs Full Disk Access, and how to start again once it is given."""

import os
from pathlib import Path

from app.watch.login import app_bundle, launch_command
from locators.access import Access, apple_mail_root, probe_apple_mail

SETTINGS_PANE = "x-apple.systempreferences:com.apple.preference.security?Privacy_AllFiles"
APP = "Loose Ends"
UNKNOWN_TERMINAL = "your terminal"
# By the bundle id that macOS hands down to each process that an app starts.
TERMINALS = {
    "com.apple.Terminal": "Terminal",
    "com.github.wez.wezterm": "WezTerm",
    "com.googlecode.iterm2": "iTerm",
    "com.jetbrains.pycharm": "PyCharm",
    "com.microsoft.VSCode": "Visual Studio Code",
    "com.mitchellh.ghostty": "Ghostty",
    "dev.warp.Warp-Stable": "Warp",
    "net.kovidgoyal.kitty": "kitty",
    "org.alacritty": "Alacritty",
}
WHEN_IT_HAS_QUIT = 'while kill -0 "$0" 2>/dev/null; do sleep 0.1; done; exec "$@"'


def grantee() -> str:
    """macOS asks about the app that the person opened, which from a shell is the terminal."""
    if terminal := TERMINALS.get(os.environ.get("__CFBundleIdentifier", "")):  # noqa: SIM112
        return terminal
    return APP if app_bundle() and "TERM_PROGRAM" not in os.environ else UNKNOWN_TERMINAL


def is_locked(path: Path) -> bool:
    """Whether it is Apple Mail's, and macOS denies it just now."""
    return path.is_relative_to(apple_mail_root().resolve()) and probe_apple_mail() is Access.DENIED


def relaunch_command(home: Path) -> list[str]:
    """It waits for this process to end, as a second launch would only raise the first."""
    return ["/bin/sh", "-c", WHEN_IT_HAS_QUIT, str(os.getpid()), *launch_command(home)]
