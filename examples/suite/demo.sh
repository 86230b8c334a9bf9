#!/bin/sh
# Serves the site on a free port, and runs the suite on it.
# usage: demo.sh TABHAND OUTPUT_FOLDER [OPTION]...
set -eu
program=$1 out=$2 here=$(cd "$(dirname "$0")" && pwd)
shift 2
rm -rf "${out:?}/results"
mkdir -p "$out"
: >"$out/server.log"
python3 -u -m http.server 0 --bind 127.0.0.1 --directory "$here/site" >"$out/server.log" 2>&1 &
server=$!
trap 'kill $server' EXIT
until port=$(grep -o 'port [0-9]*' "$out/server.log"); do
  kill -0 $server
  sleep 0.1
done
sed "s/localhost:8000/127.0.0.1:${port#port }/" "$here/tasks.jsonl" >"$out/tasks.jsonl"

printf '\n$ tabhand suite run tasks.jsonl --agent ./agent.sh --trials 2 --screenshots\n'
EXAMPLE=$here "$program" suite run "$out/tasks.jsonl" --agent '"$EXAMPLE/agent.sh"' --trials 2 \
  --screenshots --out "$out/results" "$@"
