"""Render the app's icon in each system's format, into the folder given."""

import sys
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

SOURCE = Path(__file__).parents[2] / "resources" / "icons" / "loose-ends.svg"

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    reader = QImageReader(str(SOURCE))
    reader.setScaledSize(QSize(1024, 1024))
    reader.read().save(str(folder / "app.png"))
    with Image.open(folder / "app.png") as image:
        image.save(folder / "app.ico")
        image.save(folder / "app.icns")
