#!/bin/sh
# Makes .venv with the given Python, or says what is missing.
set -eu
python=$1

if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 15))'; then
    echo "Triomphe needs Python 3.15 or later. Name one, as in: make run PYTHON=python3.15" >&2
    exit 1
fi

"$python" -m scripts.programs venv

"$python" -m venv --clear .venv
