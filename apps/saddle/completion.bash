# shellcheck shell=bash
# Completion for saddle and saddle-mpi.

_saddle() {
  local typed=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
  local -A after=(
    # @words@
  )
  # Bash breaks --option=value into three words.
  if [[ $typed == = ]]; then
    typed=
  elif [[ $before == = ]]; then
    before=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  local name command='' offered='' said="${COMP_WORDS[*]:1:COMP_CWORD-1} "
  said=${said#help }
  said=${said# }
  for name in "${!after[@]}"; do
    [[ $name == 'command '* ]] || continue
    name=${name#command }
    if [[ $said == "$name "* ]]; then
      command=$name
    elif [[ $name == "$said"* && ($1 != *-mpi || $name == solve || $name == 'learn network') ]]; then
      name=${name#"$said"}
      offered+=" ${name%% *}"
    fi
  done

  local files=false
  if [[ -z $command ]]; then
    ((COMP_CWORD > 1)) || offered+=' --help --version'
  elif [[ $before == --* && ${after[$before]+given} ]]; then
    offered=${after[$command $before]-${after[$before]}}
    [[ $offered != FILE ]] || offered='' files=true
  elif [[ $typed == -* ]]; then
    offered=${after[command $command]}
  else
    offered=${after[games]} files=true
  fi

  mapfile -t COMPREPLY < <(compgen -W "$offered" -- "$typed")
  if $files; then
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$typed")
  fi
}

complete -F _saddle saddle saddle-mpi
