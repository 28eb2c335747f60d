# shellcheck shell=bash
# Completion of clang-impact for bash. It takes the words from --help.

_clang_impact() {
  local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]}
  local help line words=
  # Bash splits --format=json at the equals sign.
  if [[ $word == = ]]; then
    word=
  elif [[ $option == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if ((COMP_CWORD == 1)); then
    words=$("$1" --help | sed -nE 's/^  ([a-z]+|--help|--version) +- .*/\1/p')
  elif help=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null); then
    line=$(grep -E -- "^  ${option//[^a-z-]/}[= ]<" <<<"$help")
    if [[ $line == *'One of: '* ]]; then
      words=${line#*One of: }
    elif [[ $line == *'<dir>'* ]]; then
      compopt -o filenames 2>/dev/null
      mapfile -t COMPREPLY < <(compgen -d -- "$word")
      return
    elif [[ $word == -* && -z $line ]]; then
      words=$(sed -nE 's/^  (-[a-z-]+).*/\1/p' <<<"$help")
    elif [[ -z $line ]]; then
      words=$(sed -nE 's/^USAGE: .* ([a-z]+(\|[a-z]+)+)$/\1/p' <<<"$help")
    fi
  fi
  mapfile -t COMPREPLY < <(compgen -W "${words//[,|]/ }" -- "$word")
}

complete -o default -F _clang_impact clang-impact
