# shellcheck shell=bash
# Bash completion for the tools of irkit. The tool itself is asked for its options and releases.
_irkit() {
  local tool=$1 word=$2 option=$3 choices first last
  # Bash makes a word of the `=` in --option=value.
  [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $option == -W* && ($word == = || $3 == =) ]] && option+="=" # -Werror also stands alone
  [[ $word == = ]] && word=
  case $option in
    -llvm | --llvm)
      read -r _ _ first _ last < <("$tool" --version | tail -n 1)
      choices=$(seq "$first" "$last") ;;
    -format | --format) choices="text json sarif" ;;
    -explain | --explain | -Werror= | -Wno-error=) choices=$("$tool" --explain=all | sed 's/ .*//') ;;
    *) [[ $word == -* ]] && choices=$("$tool" --help | sed -n '/^  -Wno-RULE/d; s/^  \(-[-A-Za-z]*=\{0,1\}\).*/\1/p') ;;
  esac
  [[ $word == -W* ]] && choices+=" $("$tool" --explain=all | sed -n 's/^\([^ ]*\) *warning .*/-Wno-\1/p')"
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
  [[ ${COMPREPLY[0]} == *= ]] && compopt -o nospace 2>/dev/null
  return 0
}
complete -o default -F _irkit ir-as ir-dis ir-verify ir-link ir-extract
