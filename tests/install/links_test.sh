#!/bin/bash
# Every page and picture that the manual links to is there.
status=0
for page in "$TEST_SOURCE"/*.md "$TEST_SOURCE"/docs/*.md; do
    while read -r link; do
        [ -e "$(dirname "$page")/$link" ] || { echo "$page: there is no $link" && status=1; }
    done < <(grep -oP '(\]\(|src=")\K[\w./-]+\.(md|jpg|png|gif|svg)' "$page")
done
exit $status
