"""The bundle's entry point."""

from multiprocessing import freeze_support

from ui.main import main

if __name__ == "__main__":
    freeze_support()  # A forecast's workers and the phones' server start as copies of this program.
    raise SystemExit(main())
