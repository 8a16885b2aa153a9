# shellcheck shell=bash
# Completion for scrapstorm and swarf. It reads the program's --help, so it knows every option.

# Prints the words that may follow, one a line, or ":files" or ":folders".
# Arguments: the word being typed, the one before it, then the command line up to there.
_swarf_choices() {
    local current=$1 previous=$2 program=${3/#\~/$HOME} help word commands=() pattern value
    shift 3
    help=$("$program" --help 2>/dev/null)
    if [[ $help == *COMMAND* ]]; then
        for word in "${@:1:2}"; do
            [[ ${#commands[@]} == 0 || ${commands[0]} == nav ]] && commands+=("$word")
        done
        help=$("$program" "${commands[@]}" --help 2>/dev/null)
    elif [[ ${1-} == serve ]]; then
        help=$("$program" serve --help 2>/dev/null)
    fi

    pattern=$'\n'"  (-[a-z], )?$previous(, --[a-z]+)? ([^ ]+) +([^"$'\n'"]*)"
    if [[ $previous =~ ^-[a-z-]+$ && $help =~ $pattern ]]; then
        value=${BASH_REMATCH[3]}
        if [[ $value == DIR ]]; then
            echo :folders
        elif [[ $value == FILE* || $value == *.png || $value == PROGRAM ]]; then
            echo :files
        elif [[ ${BASH_REMATCH[4]} =~ ^(([a-z]+,\ )*[a-z]+)\ or\ ([a-z]+) ]]; then
            tr -s ', ' '\n' <<<"${BASH_REMATCH[1]} ${BASH_REMATCH[3]}"
        fi
    elif [[ $current == -* ]]; then
        sed -nE 's/^  (-[a-z], )?(--[a-z-]+).*/\2/p' <<<"$help"
        printf '%s\n' --help --version
    elif [[ $# == 0 && $help == *COMMAND* ]]; then
        sed -nE 's/^  ([a-z]+) .*/\1/p' <<<"$help"
    elif [[ $# == 0 ]]; then
        sed -nE '1s/[^[]*\[([a-z|]+)\].*/\1|replay|join|serve/p' <<<"$help" | tr '|' '\n'
    elif [[ $* == nav ]]; then
        printf '%s\n' bake path
    elif [[ $* == export ]]; then
        printf '%s\n' web windows linux
    else
        echo :files
    fi
}

_swarf_complete() {
    local current=${COMP_WORDS[COMP_CWORD]} choices
    choices=$(_swarf_choices "$current" "${COMP_WORDS[COMP_CWORD - 1]}" "${COMP_WORDS[@]:0:COMP_CWORD}")
    case $choices in
    :files) mapfile -t COMPREPLY < <(compgen -f -- "$current") ;;
    :folders) mapfile -t COMPREPLY < <(compgen -d -- "$current") ;;
    *) mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current") ;;
    esac
    [[ $choices != :* ]] || compopt -o filenames 2>/dev/null || true
}

complete -F _swarf_complete scrapstorm swarf
