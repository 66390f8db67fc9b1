#!/usr/bin/env bash
root="${AUTOGRADER_ROOT:-/autograder}"

# These results stand unless the grader lives to write better ones.
mkdir -p "$root/results"
cp "$root/source/fallback.json" "$root/results/results.json"

# The student's program runs as another user.
chmod go-rwx "$root/source" "$root/results" "$root/submission" "$root/submission_metadata.json" 2>/dev/null

python3 -I -X utf8 "$root/source/main.py" @DEADLINE@
exit 0
