// The parts of the script that are the same for every move. They keep to bash 3.2, which macOS has, and need no jq.

export const START = `stop() { printf '%s\\n' "$*" >&2; exit 1; }
[ -d "$second" ] || stop "There is no $second here. Apply the patch, and run this in the first root."
[[ \${TF_DATA_DIR:-} != /* ]] || stop "Unset TF_DATA_DIR, which the two roots would share."
given=()
theirs=()
is_theirs=false
for file in "$@"; do
  case $file in
    --) is_theirs=true ;;
    -var | -var=*) stop "Put the values of -var in a variable file, and name that." ;;
    -var-file) ;;
    *)
      file=\${file#-var-file=}
      if ! $is_theirs; then given+=("$file"); elif [[ $file = /* ]]; then theirs+=("-var-file=$file"); else theirs+=("-var-file=$PWD/$file"); fi
      ;;
  esac
done
tf=terraform
if grep -qs registry.opentofu.org {.,"$second"}/.terraform.lock.hcl || ! command -v terraform >/dev/null; then tf=tofu; fi
tf=\${TERRAFORM:-$tf} # Set TERRAFORM to run another program.

! $is_new || [ -f "$second/.terraform.lock.hcl" ] || [ ! -f .terraform.lock.hcl ] || cp .terraform.lock.hcl "$second"
"$tf" init -input=false >/dev/null
"$tf" -chdir="$second" init -input=false >/dev/null || stop "Get init to work in $second, with a state of its own and any variable that it asks for, and run this again."
is_remote() { grep -s -m 1 '"type":' "$1/\${TF_DATA_DIR:-.terraform}/terraform.tfstate" | grep -v '"local"' >/dev/null; }
if is_remote . && ! is_remote "$second"; then stop "The first state is remote. Give $second a backend too, and run this again."; fi
umask 077`;

export const SELECT_WORKSPACE = `workspace=$("$tf" workspace show)
if [ "$("$tf" -chdir="$second" workspace show)" != "$workspace" ]; then
  "$tf" -chdir="$second" workspace select "$workspace" &>/dev/null || "$tf" -chdir="$second" workspace new "$workspace" >/dev/null
fi`;

export const CHECK_WORKSPACE = `workspace=$("$tf" workspace show)
[ "$("$tf" -chdir="$second" workspace show)" = "$workspace" ] || stop "Select the workspace $workspace in $second too, and run this again."`;

export const COUNT_WORKSPACES = `others=$("$tf" workspace list 2>/dev/null | grep -c '^  .' || true)
[ "$others" = 0 ] || echo "This is for the workspace $workspace. Run it in each of the others before you apply there."`;

export const READ_VARIABLE_FILES = `mkdir -p .state-backups
echo '*' >.state-backups/.gitignore
# A run that names no variable files takes those of the last.
last=.state-backups/files-\${workspace:-default}
if [ \${#given[@]} != 0 ]; then
  files=("\${given[@]}")
elif [ -s "$last" ]; then
  files=()
  while IFS= read -r file; do files+=("$file"); done <"$last"
  echo "Using \${files[*]}, as listed in $last"
fi
options=()
for file in \${files[@]+"\${files[@]}"}; do
  [ -f "$file" ] || stop "There is no variable file $file."
  [[ $file = /* ]] || file=$PWD/$file
  options+=("-var-file=$file")
done
[ \${#given[@]} = 0 ] || printf '%s\\n' "\${given[@]}" >"$last"`;

export const OPEN_STATES = `backups=$(mktemp -d "$PWD/.state-backups/$(date +%Y%m%d-%H%M%S).XXXX")
work=$backups/work
mkdir "$work"
trap 'rm -rf "$work"' EXIT
"$tf" state pull >"$backups/first.tfstate"
"$tf" -chdir="$second" state pull >"$backups/second.tfstate"
echo "Both states are backed up, in clear text, in $backups"
lineage=$(grep -m 1 -o '"lineage": *"[^"][^"]*"' "$backups/first.tfstate" | sed -n 1p || true)
if [ -n "$lineage" ] && grep -qF "$lineage" "$backups/second.tfstate"; then stop "Both roots use one state. Give $second its own, run init -reconfigure there, and then this again."; fi

# Works on copies, with no backend.
offline() { (cd "$work" && unset TF_WORKSPACE TF_DATA_DIR "\${!TF_VAR_@}" && "$tf" "$@"); }
# Prints the value of an expression as JSON. The other arguments are a console command.
evaluate() {
  echo "\\"json:\\\${base64encode(nonsensitive(sensitive(jsonencode($1))))}\\"" | "\${@:2}" | sed -n 's/^"json:\\(.*\\)".*/\\1/p' | base64 --decode
}
# Runs a command in a root. What the second gets from the first is in files that load by themselves.
in_root() {
  if [ "$1" = . ]; then "$tf" "\${@:2}" \${options[@]+"\${options[@]}"}; else "$tf" -chdir="$1" "\${@:2}" \${theirs[@]+"\${theirs[@]}"}; fi
}
# Writes a file that only you can read, and that git ignores.
keep() {
  rm -f "$1/$2"
  if ! grep -qsxF "/$2" "$1/.gitignore"; then
    [ -z "$(tail -c 1 "$1/.gitignore" 2>/dev/null)" ] || echo >>"$1/.gitignore"
    (umask 022 && echo "/$2" >>"$1/.gitignore") || exit
  fi
  printf '%s\\n' "$3" >"$1/$2" || exit
}
keep_values() {
  keep "$@"
  echo "Wrote $1/$2"
  [ "\${others:-0}" = 0 ] || keep "$1" values-workspace.tf "locals {
  values_workspace = { \\"$workspace\\" = true }[terraform.workspace] # The values are another workspace's. Run the script in this one.
}"
}`;

export const COPY_VARIABLES = `# The second root gets what the first one's variable files say about its variables.
pairs=
for name in "\${variables[@]}"; do
  echo "variable \\"$name\\" { default = \\"(not set)\\" }" >>"$work/variables.tf"
  pairs+="$name = var.$name, "
done
for file in terraform.tfvars{,.json} *.auto.tfvars{,.json}; do [ ! -f "$file" ] || cp "$file" "$work"; done
json=$(evaluate "{ for name, value in { $pairs} : name => value if value != \\"(not set)\\" }" offline console \${options[@]+"\${options[@]}"} 2>"$work/log") || stop "$(cat "$work/log")"
[ -n "$json" ] || stop "The variable files could not be read."
if [ "$json" = '{}' ]; then rm -f "$second/$shared"; else keep_values "$second" "$shared" "$json"; fi`;

export const MOVE_OBJECTS = `# Lists the resources of a state at or below these addresses.
resources() {
  [ -s "$backups/$1.tfstate" ] || return 0
  offline state list -state="$backups/$1.tfstate" | sed -E 's/\\[([0-9]+|"([^"\\]|\\\\.)*")\\]$//' | uniq | while IFS= read -r found; do
    for address in "\${@:2}"; do
      if [[ $found = "$address" || $found = "$address"[.[]* ]]; then printf '%s\\n' "$found" && break; fi
    done
  done
}
# Copies the resources on standard input from a state to a file.
copy() {
  cp "$backups/$1.tfstate" "$work/source"
  while IFS= read -r address; do
    [ -z "$address" ] || offline state mv -state=source -state-out="$2" "$address" "$address" </dev/null >/dev/null
  done
}
contents() { sed -E 's/"(lineage|serial|terraform_version)":[^,]*,//g' "$work/$1"; }

differ() { stop "The two states hold different objects under these addresses. The first is unchanged. If $second was applied too early, take its copies out with '$tf state rm' there, run this again, and delete what was made twice by hand."; }

is_missing=false
leaving=$(resources first "\${objects[@]}")
arrived=$(resources second "\${objects[@]}")
if [ -n "$leaving" ]; then
  if [ -z "$arrived" ]; then
    held=$([ ! -s "$backups/second.tfstate" ] || offline state list -state="$backups/second.tfstate")
    [ -z "$held" ] || ! $is_new || stop "The state of $second holds other objects already. Give it a state of its own."
    [ ! -s "$backups/second.tfstate" ] || cp "$backups/second.tfstate" "$work/second"
    resources first "\${objects[@]}" \${lookups[@]+"\${lookups[@]}"} | copy first second
    "$tf" -chdir="$second" state push "$work/second"
  fi
  # The first state lets go only of what the second is seen to hold.
  "$tf" -chdir="$second" state pull >"$backups/second-after.tfstate"
  [ "$(resources second-after "\${objects[@]}")" = "$leaving" ] || differ
  copy first expected <<<"$leaving"
  copy second-after found <<<"$leaving"
  [ "$(contents expected)" = "$(contents found)" ] || differ
  cp "$backups/first.tfstate" "$work/first"
  addresses=()
  while IFS= read -r address; do addresses+=("$address"); done <<<"$leaving"
  offline state rm -state=first "\${addresses[@]}" >/dev/null
  "$tf" state push "$work/first"
  printf 'Moved %s\\n' "\${addresses[@]}"
elif [ -n "$arrived" ]; then
  echo "The first state holds nothing that is still to be moved."
elif grep -q '"instances"' "$backups/first.tfstate"; then
  echo "Neither state holds these objects."
  is_missing=true
else
  echo "The first state is empty, so nothing moves. Apply $applied_first, and run this again to hand over its values."
  exit 0
fi`;
