// The parts of the script that hand over values once the objects have moved, and check the result.

export const HAND_OVER = `# From one root to a variable file of the other. Each value is NAME = EXPRESSION.
hand_over() {
  json=$(IFS=, && evaluate "{ \${*:4} }" in_root "$1" console 2>"$work/log")
  if [ -z "$json" ]; then
    # A state does not say that a resource has no instances, but a plan does.
    in_root "$1" plan -refresh=false -input=false -out="$work/plan" >/dev/null 2>"$work/log" || return
    "$tf" -chdir="$1" show -json "$work/plan" >"$work/plan.json" || return
    names=$(for value in "\${@:4}"; do printf '"%s",' "\${value%% *}"; done)
    gone=$(evaluate "setsubtract([$names], keys(try(jsondecode(file(\\"plan.json\\")).configuration.root_module.outputs, {})))" offline console 2>/dev/null)
    [ "$gone" = '[]' ] || stop "The root in $1 no longer has the outputs $gone. Give $2 these values from where they are now."
    json=$(evaluate "{ for name, planned in jsondecode(file(\\"plan.json\\")).planned_values.outputs : name => planned.value if contains([$names], name) }" offline console 2>/dev/null)
  fi
  [ -n "$json" ] || return
  keep_values "$2" "$3" "$json"
}
not_known() { cat "$work/log" >&2; stop "The objects are safe, but a value is not known yet. Name the variable files, or apply the root that gives it, and run this again."; }`;

export const CHECK_TYPE = `# JSON has no sets, lists or maps, so a variable of type any may not get the value as it was.
type_of() {
  # The console prints its warnings with the answer.
  echo "type($2)" | in_root "$1" console 2>/dev/null |
    awk '/^(object|tuple|list|map|set)[(]|^(string|number|bool|dynamic)$/ { on = 1 } on; /^[^ ]/ && !/[({[]$/ { on = 0 }'
}
check_type() {
  [ "$(evaluate "jsondecode(jsonencode($5)) == $5" in_root "$1" console 2>/dev/null)" = false ] || return 0
  type=$(type_of "$1" "$5")
  [ -n "$type" ] && [ "$type" != "$(type_of "$2" "var.$4")" ] || return 0
  type=$(printf %s "$type" | tr -s '\\n ' ' ' | sed -E 's/: / = /g; s/, \\]/]/g; s/\\[ /[/g; s/, \\}/ }/g; s/([^a-z_])dynamic([]), ])/\\1any\\2/g')
  for file in "$2"/*.{tf,tofu}; do
    [ -f "$file" ] || continue
    TYPE=$type awk -v header="variable \\"$4\\" {" 'index($0, header) == 1 { on = 1 } /^}/ { on = 0 } on && $1 == "type" && $3 ~ /^any/ { sub(/any/, ENVIRON["TYPE"]) } 1' "$file" >"$work/typed"
    [ "$(cat "$file")" != "$(cat "$work/typed")" ] || continue
    cat "$work/typed" >"$file"
    echo "Gave var.$4 in $file the type of its value: $type"
    return
  done
  echo "If the plan of $2 shows a change from var.$4, give that the type of its value: $type"
}`;

export const CHECK_MARK = `mark_of() { echo "length(jsonencode($2)) > 0" | in_root "$1" console 2>/dev/null | grep -oE '^(true|\\(sensitive value\\))' || true; }
check_mark() {
  case "$(mark_of "$1" "$5") $(mark_of "$2" "var.$4")" in
    '(sensitive value) true') rm "$2/$3" && stop "$4 is sensitive. Add sensitive = true to its output and its variable, and run this again." ;;
    'true (sensitive value)') echo "$4 is not sensitive. Before you plan, remove sensitive = true from its variable." ;;
  esac
}`;

export const CHECK_PLANS = `# Terraform has the last word. Only addresses are printed.
verdict=Done
for root in . "$second"; do
  if ! in_root "$root" plan -refresh=false -input=false -no-color >"$work/log" 2>&1; then
    echo "The plan in $root fails. Run it to see why."
    verdict=\${verdict/Done/Unsure}
  elif grep -E '^  # .* (will|must) be (created|updated|destroyed|replaced)|^  # .* is tainted' "$work/log" >"$work/changes"; then
    echo "The plan in $root changes objects:"
    cat "$work/changes"
    if $is_missing && [ "$root" != . ] && grep -q 'be created' "$work/changes"; then
      stop "Do not apply in $second, unless these have never existed. If an apply came too early and forgot them, take the first state from before it (terraform.tfstate.backup, or your backend's earlier version), restore it with '$tf state push -force FILE', and run this again."
    fi
    if [ -n "$leaving" ] && grep -v 'is tainted' "$work/changes" | grep -E 'destroyed|replaced' >/dev/null; then verdict=Harm; else verdict=\${verdict/Done/Unsure}; fi
  fi
done
case $verdict in
  Done) echo "Done. Neither root has a change to make." ;;
  Unsure) echo "Read those plans before you apply." ;;
  Harm) stop "The objects have moved, but do not apply unless you meant that. Is a variable file missing, or does a path or a type differ?" ;;
esac`;
