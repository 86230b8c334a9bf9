#!/usr/bin/env bash
# Usage: scripts/package/sdist.sh FOLDER
# Writes the sdist, which holds every file that git tracks, and prints its name last.
set -euo pipefail
cd "$(dirname "$0")/../.."
if [ ! -e .git ]; then
  # A copy of the sources without their history: a throwaway index lists what isn't ignored.
  GIT_DIR=$(mktemp -d)
  export GIT_DIR GIT_WORK_TREE=$PWD
  trap 'rm -rf "$GIT_DIR"' EXIT
  git init --quiet && git add --all
fi
PATH="$PWD/.venv/bin:$PATH" PYTHONPATH=scripts/package \
  python -c 'import sys, tabhand_backend; print(tabhand_backend.build_sdist(sys.argv[1]))' "$1"
