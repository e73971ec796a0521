# What check-corpus and score share: where the corpus is, and how its scorers are called.
# The corpus is kept outside the repository. STRATA_SHARED names its folder, and STRATA the command.

if [[ -n ${STRATA:-} ]]; then STRATA=$(realpath "$STRATA"); fi
cd "$(dirname "${BASH_SOURCE[0]}")/.."
tool=${STRATA:-$PWD/build/bin/strata}
shared=${STRATA_SHARED:-../shared}
corpus=$shared/corpus
export ORT_DISABLE_TELEMETRY=1

# shapes FOLDER LEAST_EXACT
shapes() {
  echo "shapes of $1:"
  python "$shared/tools/score" --tool "$tool" --explain --min-exact "$2" "$corpus/$1"
}

# rewrite 'VERB OPTION...' SCORER_ARGUMENT...
rewrite() {
  echo "$1:"
  python "$shared/tools/score-rewrite" --command "$tool $1 {in} -o {out}" "${@:2}"
}

# engine ENGINE 'VERB OPTION...' SCORER_ARGUMENT...
engine() {
  echo "$2, in $1:"
  python "$shared/tools/score-engine" --engine "$1" --command "$tool $2 {in} -o {out}" "${@:3}"
}

# outside SCORER_ARGUMENT...
outside() {
  echo "other projects' models:"
  python "$shared/tools/score-outside" --tool "$tool" "$@"
}
