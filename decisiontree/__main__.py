"""Where the command line starts, as `decisiontree` or as `python -m decisiontree`."""

import gc
import sys

INTERRUPTED = 130  # the usual exit status after Ctrl-C


def main() -> None:
    gc.set_threshold(20_000)  # frozen values make few cycles, so there is little to collect
    try:
        from decisiontree.cli import run  # here, so that Ctrl-C is caught while it loads

        run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        gc.freeze()  # so that Python does not search everything for cycles as it exits


if __name__ == "__main__":
    main()
