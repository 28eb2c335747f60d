#compdef clang-impact
# Completion of clang-impact for zsh. It takes the words from --help.

local program=$words[1] line action MATCH MBEGIN MEND
local -a specs match mbegin mend

if ((CURRENT == 2)); then
  for line in ${(f)"$($program --help)"}; do
    [[ $line =~ '^  ([a-z]+|--help|--version) +- (.*)' ]] &&
      specs+="$match[1]:$match[2]"
  done
  _describe command specs
  return
fi

local rest='*:file:_files'
for line in ${(f)"$($program $words[2] --help 2>/dev/null)"}; do
  if [[ $line =~ '^USAGE: .* ([a-z]+([|][a-z]+)+)$' ]]; then
    rest="1:kind:(${match[1]//|/ })"
  elif [[ $line =~ '^  (-[a-z-]+)([= ]<([^>]+)>)? +- (.*)' ]]; then
    case $match[3]:$match[4] in
      *:'One of: '*) action="(${${match[4]#One of: }//,/})" ;;
      dir:*) action='_files -/' ;;
      (file|path):*) action=_files ;;
      *) action=' ' ;;
    esac
    specs+="*$match[1]${match[3]:+=}[$match[4]]${match[3]:+:$match[3]:$action}"
  fi
done
shift words
((CURRENT--))
_arguments $specs $rest
