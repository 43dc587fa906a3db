"""Check known answers on a fresh server: python -m tests.shared_cases SCRIPT [ITS OPTIONS]."""

import subprocess
import sys

from tests.browser.driver import Server

if __name__ == "__main__":
    with Server() as server:
        command = [sys.executable, sys.argv[1], server.url, *sys.argv[2:]]
        status = subprocess.run(command, check=False).returncode
    sys.exit(status)
