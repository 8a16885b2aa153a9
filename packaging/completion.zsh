#compdef scrapstorm swarf
# Asks the bash completion, which is installed in the same prefix.

local script=${functions_source[$0]:A:h:h:h}/bash-completion/completions/$service
local -a choices=(${(f)"$(bash -c 'source "$0" && _swarf_choices "$@"' $script \
    "$words[CURRENT]" "$words[CURRENT-1]" "${(@Q)words[1,CURRENT-1]}")"})
case $choices[1] in
:files) _files ;;
:folders) _files -/ ;;
*) compadd -a choices ;;
esac
