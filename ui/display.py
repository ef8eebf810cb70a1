"""Says what is missing on a machine where Qt would abort.

Run as a module, it prints the Debian packages that a window still needs.
"""

import ctypes
import os
import sys

_DEBIAN_PACKAGES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}


def missing_libraries() -> dict[str, str]:
    """Return each library that Qt needs for X11 and cannot load, with its Debian package."""
    missing = {}
    for library, package in _DEBIAN_PACKAGES.items() if sys.platform == "linux" else ():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing[library] = package
    return missing


def why_no_window(qt_says: str) -> str:
    causes = []
    if not (display := os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        causes.append("There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set.")
    if missing := missing_libraries():
        causes.append(
            f"These libraries are missing: {', '.join(missing)}. On Debian or Ubuntu: "
            f"sudo apt-get install {' '.join(missing.values())}"
        )
    return "\n".join(causes) or f"The display {display} cannot be used. Qt says: {qt_says}"


if __name__ == "__main__":
    print(*missing_libraries().values())
