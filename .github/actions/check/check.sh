#!/usr/bin/env bash
# Builds entrobench, fetches the base into a shallow checkout, and runs the check.
set -euo pipefail

work=$(mktemp -d "$RUNNER_TEMP/entrobench.XXXXXX")
GOWORK=off GOFLAGS='' go build -C "$GITHUB_ACTION_PATH/../../.." -buildvcs=false -o "$work/entrobench" ./cmd/entrobench

# A pull request is checked out as a merge, whose first parent is the target branch.
# A shallow clone hides that parent from all but the commit's own text.
base=${BASE_REF:-$(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p' | sed -n 1p)}
if [ -z "$base" ]; then
	echo "This commit has no parent to check against; set base-ref." >&2
	exit 2
fi
has() { git rev-parse --quiet --verify --end-of-options "$1^{commit}" >/dev/null; }
if ! has "$base" && ! has "origin/$base"; then
	depth=()
	[ "$(git rev-parse --is-shallow-repository)" = false ] || depth=(--depth=1)
	if git fetch --quiet --no-tags --no-recurse-submodules "${depth[@]}" origin -- "${base#origin/}" 2>/dev/null; then
		base=$(git rev-parse "FETCH_HEAD^{commit}")
	else
		# A short hash or HEAD~2 can be found only in the whole history. If that fails too, check says why.
		git fetch --quiet --no-recurse-submodules --unshallow origin || true
	fi
fi

args=(--base-ref "$base" -o "$work/check.txt" --export "markdown=$work/summary.md")
[ -z "$CONFIG" ] || args+=(--config "$CONFIG")
[ -z "$BUILD" ] || args+=(--build "$BUILD")
case $INSTRUCTIONS in
true)
	args+=(--instructions)
	if ! command -v valgrind >/dev/null; then
		sudo=$(command -v sudo || true)
		$sudo apt-get update -qq
		$sudo apt-get install -y -qq valgrind
	fi
	;;
false) ;;
*)
	echo "The input instructions must be true or false." >&2
	exit 2
	;;
esac
while read -r spec; do
	[ -z "$spec" ] || args+=(-p "$spec")
done <<<"$PLUGINS"
while read -r data; do
	[ -z "$data" ] || args+=("$data")
done <<<"$DATA"

status=0
"$work/entrobench" check "${args[@]}" || status=$?
[ -e "$work/summary.md" ] || echo "The check could not be made; the step's log says why." >"$work/summary.md"
cat "$work/summary.md" >>"$GITHUB_STEP_SUMMARY"
echo "results=$work/check.txt" >>"$GITHUB_OUTPUT"
exit "$status"
