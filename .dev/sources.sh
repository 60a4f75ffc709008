#!/usr/bin/env bash
# Sourced by ./dev: checks and formats the tracked files that Maven does not cover.

readonly BLACK=(black --quiet --line-length 100)

# Sets $shell_files, $c_files, $js_files and $python_files. clang-format covers JavaScript too.
list_sources() {
  local file first
  shell_files=() c_files=() js_files=() python_files=()
  git rev-parse --git-dir >/dev/null || fail "the checks cover what git tracks, so they need a clone"
  while IFS= read -r -d '' file; do
    [[ -f $file && ! -L $file ]] || continue
    IFS= read -r -n 100 first <"$file" || true
    if [[ $file == *.[ch] ]]; then
      c_files+=("$file")
    elif [[ $file =~ \.[cm]?js$ ]]; then
      c_files+=("$file") js_files+=("$file")
    elif [[ $file == *.py || $first == '#!'*python* ]]; then
      python_files+=("$file")
    elif [[ $first =~ ^#!.*[/\ ](ba|da)?sh($|\ ) ]]; then
      shell_files+=("$file")
    fi
  done < <(git ls-files -z)
}

# Prints "USER USED" for each include. A header and its C file count as one.
client_includes() {
  local file used
  git grep '^#include "' -- 'clients/*.[ch]' ':!clients/test' | while IFS='"' read -r file used _; do
    file=${file%%:*}
    used=${file%/*}/$used
    [[ -e $used ]] || used=clients/command/${used##*/}
    used=$(realpath --relative-to=. "$used")
    echo "${file%.?} ${used%.?}"
  done
}

# Clang's static analyser, on all the C that is shipped.
analyse_c() {
  say "the static analyser"
  git ls-files -z 'clients/*.c' ':!clients/test' 'l0-bindings/src/main/*.c' |
    xargs -0 clang --analyze --analyzer-output text -Xanalyzer -analyzer-werror \
      -std=gnu11 -D_GNU_SOURCE -DSIM_NPU=0 -Iclients/command -Il0-bindings/src/main/simulator \
      -isystem "$(pkg-config --variable=includedir pmix)"
}

check_sources() {
  list_sources
  say "shellcheck: ${#shell_files[@]} files"
  shellcheck --external-sources "${shell_files[@]}"
  say "clang-format: ${#c_files[@]} files"
  clang-format --dry-run -Werror "${c_files[@]}" </dev/null || fail "run ./dev format"
  say "the clients' C files: none uses another in a circle"
  client_includes | tsort >/dev/null
  if or_skip ESLint .dev/stack check eslint; then
    say "ESLint: ${#js_files[@]} files"
    .dev/stack exec eslint eslint --max-warnings 0 "${js_files[@]}"
  fi
  ((${#python_files[@]})) || return 0
  say "black and pyflakes: ${#python_files[@]} files"
  "${BLACK[@]}" --check --diff "${python_files[@]}" || fail "run ./dev format"
  "$(pyflakes_command)" "${python_files[@]}"
  say "mypy: the Python module"
  mypy --strict --no-error-summary --cache-dir daemon/target/mypy clients/libzesd/python
}

format_sources() {
  list_sources
  clang-format -i "${c_files[@]}" </dev/null
  ((${#python_files[@]} == 0)) || "${BLACK[@]}" "${python_files[@]}"
}
