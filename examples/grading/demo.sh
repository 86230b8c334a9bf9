#!/bin/sh
# Records a run, and a twin that uses the wrong coupon but gives the same answer; then grades both.
# usage: demo.sh TABHAND OUTPUT_FOLDER
set -eu
program=$1 out=$2 here=$(cd "$(dirname "$0")" && pwd)
export TABHAND_SESSION="demo-$$"
trap '"$program" stop >/dev/null' EXIT

tabhand() {
  printf '\n$ tabhand'
  for word; do
    case $word in *[\ \$]*) printf " '%s'" "$word" ;; *) printf ' %s' "$word" ;; esac
  done
  echo
  "$program" "$@"
}

record() {
  rm -rf "${out:?}/runs/$1"
  tabhand record start "$out/runs/$1" --task "$here/task.json" --screenshots
  tabhand open "file://$here/basket.html"
  tabhand fill input "$2"
  tabhand click text=Apply
  tabhand record stop --answer "The total is \$18.00."
}

record right-coupon SPRING
printf '\nRecording a twin that enters WINTER and gives the same answer.\n'
record wrong-coupon WINTER >/dev/null
tabhand grade "$out/runs" --html "$out/report.html"
