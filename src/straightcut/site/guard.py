"""A script that ends a page's process, and all that it started, once its own stdin closes.

The build holds the other end, so this works even if the build is killed.
"""

import os
import sys

if __name__ == "__main__":
    sys.stdin.read()
    if sys.platform == "win32":
        os.system(f"taskkill /F /T /PID {int(sys.argv[1])}")
    else:
        os.killpg(int(sys.argv[1]), 9)
