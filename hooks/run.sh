# Sourced in a subshell with specgate_home and g (the common git dir) set. "$@" is the hook's name and git's arguments.
# It starts Node only when something staged can matter, and once for an ordinary commit.
# When in doubt it starts Node, which either checks or says why it cannot.

set +eu -f
unset GIT_LITERAL_PATHSPECS GIT_NOGLOB_PATHSPECS
hook=$1
shift
IFS='
'
tab='	'
lists="*features.json$IFS*feature_list.json$IFS*prd.json"

git_dir=${GIT_DIR:-.git}
[ -d "$git_dir" ] || git_dir=$(git rev-parse --git-dir) || exit 2
state=$git_dir/specgate

# Without a note, the next hook only takes longer. The file is empty by now, and `>` would make ext4 flush it to disk.
note() {
  { { [ -d "$state" ] || mkdir "$state"; } && printf %s "$2" >>"$state/$1"; } 2>/dev/null
}

start_node() {
  if ! command -v node >/dev/null; then
    echo 'specgate: cannot check this commit, because node is not on PATH.' >&2
    return 2
  fi
  # At the root of a worktree, this spares Node from asking git where it is.
  git_dirs=
  [ ! -e .git ] || git_dirs=$git_dir$IFS$g
  SPECGATE_GIT_DIRS=$git_dirs SPECGATE_SETTINGS_KEY=$key node "$specgate_home/bin/specgate.js" hook "$hook" "$@"
}

# Succeeds if a staged file may be a spec that is not known by its name.
in_other_places() {
  # The config can name more places, and a list can be a link to a file of any name.
  # Node notes a piece of each such name, for this config, these links and this build only.
  key= has_lists=
  for entry in $(git ls-files --stage -- specgate.config.json specgate.baseline.json $lists 2>/dev/null); do
    case $entry in 120000* | *"$tab"specgate.*) key="$key $entry" ;; *) has_lists=1 ;; esac
  done
  places=
  if [ -n "$key" ]; then
    read -r build <"$specgate_home/dist/build-id"
    key=$build$key
    [ -f "$state/places" ] || return 0
    { read -r noted && while read -r place; do places=$places$place$IFS; done; } <"$state/places"
    [ "$noted" = "$key" ] || return 0
  fi
  # Any other spec can be a link too. Node notes those whenever it runs, but has yet to run in a fresh clone.
  if [ ! -f "$state/links" ]; then
    git ls-files --stage | grep -q ^120000 && return 0
    note links ''
  fi
  [ ! -s "$state/links" ] || while read -r place; do places=$places$place$IFS; done <"$state/links"
  for place in $places; do
    case /$changes in *"$place"*) return 0 ;; esac
  done
  return 1
}

# Succeeds if a staged file may be a test that counts: one that a feature lists, or any under verify.testCommand.
edits_evidence() {
  [ -n "$key$has_lists" ] || return 1
  set --
  rust=
  for change in $changes; do
    file=${change#*"$tab"}
    name=${file##*/}
    case $name in
      package.json | [Mm]akefile | GNUmakefile | .rspec | .mocharc.* | *.config.* | *.toml | *.ini | setup.cfg | \
        conftest.py | pom.xml | build.gradle* | *.csproj)
        set -- "$@" -e testCommand -e '"tests"'
        ;;
      *.sh) set -- "$@" -e testCommand ;;
    esac
    # A new file weakens no test.
    case $change in *" M$tab"*) ;; *) continue ;; esac
    [ $# -lt 400 ] || return 0
    set -- "$@" -e "$name\"" -e "$name::"
    case /$file in
      *[Tt]est* | *[Ss]pec* | *e2e* | *[/._-]cy[/._-]* | *IT[./]*)
        # A list behind a link, or at a place that the config names, cannot be searched here.
        case $key in *' 120000 '*) return 0 ;; esac
        set -- "$@" -e testCommand -e '"paths"'
        ;;
      *.rs) rust=$rust$file$IFS ;;
    esac
  done
  if [ -n "$rust" ] && git --literal-pathspecs grep --quiet --fixed-strings -e 'test]' -e 'test(' HEAD -- $rust; then
    set -- "$@" -e testCommand
  fi
  [ $# -gt 0 ] || return 1
  git grep --cached --quiet --text --fixed-strings "$@" -- specgate.config.json $lists
  [ $? -ne 1 ]
}

# Succeeds if the staged changes may touch a spec or a guarded file.
may_matter() {
  [ -z "$is_joining" ] || return 0
  set --
  for change in $changes; do
    # Only a regular file with content can be passed over: anything else may take away a feature's test.
    case ${change%%"$tab"*} in
      *' e69de29bb2d1d6434b8b29ae775ad8c2e48c5391 '? | *' 473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813 '?) return 0 ;;
      :??????' 100'*' '[AM]) ;;
      *) return 0 ;;
    esac
    file=${change#*"$tab"}
    case /$file in
      /\"* | /specgate.config.json | /specgate.baseline.json) return 0 ;;
      */pre-commit | */pre-merge-commit | */prepare-commit-msg | */commit-msg) return 0 ;;
      */package.json | *lefthook.* | */.pre-commit-config.yaml | *simple-git-hooks.json)
        git --literal-pathspecs grep --quiet -e 'specgate[- ]hook' HEAD -- "$file" 2>/dev/null && return 0
        ;;
      */features.json | */feature_list.json | */prd.json | *.rune) return 0 ;;
      */.specs/* | */.kiro/specs/* | */.spec-workflow/specs/* | */specs/[0-9]* | */openspec/* | */applications/pending/*) return 0 ;;
      *.[Mm][Dd] | *.[Mm][Aa][Rr][Kk][Dd][Oo][Ww][Nn])
        [ $# -lt 100 ] || return 0
        set -- "$@" "$file"
        ;;
    esac
  done
  if in_other_places || edits_evidence; then return 0; fi
  [ $# -gt 0 ] || return 1

  # Any Markdown file can hold a RUNE section. UTF-16 hides the labels, but has the byte FF, which UTF-8 never has.
  LC_ALL=C git --literal-pathspecs grep --cached --quiet --text --fixed-strings \
    -e SIGNATURE -e INTENT -e BEHAVIO -e TESTS -e "$(printf '\377')" -- "$@"
  [ $? -ne 1 ]
}

# Node leaves `guarded` for a commit whose fate can still depend on its message, or that needs a trailer.
key=
if [ "$hook" = commit-msg ]; then
  [ -s "$state/guarded" ] || exit 0
  start_node -- "$@"
  exit
fi

was_guarded=
if [ -s "$state/guarded" ]; then
  was_guarded=1
  true >"$state/guarded"
fi

changes=$(git -c core.quotePath=false diff --cached --raw --no-abbrev --no-renames --no-relative --no-color --ignore-submodules=none) || {
  echo 'specgate: cannot check this commit, because git cannot list what is staged.' >&2
  exit 2
}

# The stamp tells prepare-commit-msg, which --no-verify does not skip, that exactly these changes have passed.
# The date, and HEAD as far as it can be read without a process, tie it to this run of git.
commit=
{ read -r head <"$git_dir/HEAD" && read -r commit <"$g/${head#ref: }"; } 2>/dev/null
stamp="$GIT_AUTHOR_DATE $head $commit$IFS$changes$IFS"
passed=
if [ -s "$state/stamp" ]; then
  # read starts no process either, but takes a byte at a time.
  if [ ${#stamp} -gt 1000 ]; then
    passed=$(cat "$state/stamp")$IFS
  else
    while read -r line; do passed=$passed$line$IFS; done <"$state/stamp"
  fi
  true >"$state/stamp"
fi

# A merge or a rebase can drop what the other side changed, which is no change from HEAD.
is_joining=
if [ "$hook" = pre-merge-commit ] || [ -f "$git_dir/MERGE_HEAD" ] || [ -f "$git_dir/rebase-merge/stopped-sha" ]; then
  is_joining=1
elif [ -d "$git_dir/rebase-merge" ] && [ -f "$1" ] && grep -qi Spec-Approved: "$1"; then
  is_joining=1
fi

# No variable marks an amend, but git's own command line does. Without /proc, the author's date that it keeps has to do.
may_be_amend() {
  pid=$PPID
  while { read -r stat <"/proc/$pid/stat"; } 2>/dev/null; do
    case $stat in
      *' (git) '*)
        while read -r words || [ -n "$words" ]; do
          case $words in *--am*) return 0 ;; esac
          words=
        done <"/proc/$pid/cmdline"
        return 1
        ;;
    esac
    pid=${stat##*) ? }
    pid=${pid%% *}
  done
  [ "$(git log --no-walk --no-show-signature --format=@%ad --date=raw HEAD -- 2>/dev/null)" = "$GIT_AUTHOR_DATE" ]
}

# Succeeds if this commit may replace one with an approval, which has to stay, or with a flip, which has to stay true.
may_replace_claims() {
  [ -s "$git_dir/rebase-merge/current-fixups" ] && return
  may_be_amend && git show --no-show-signature --name-only --format=%B HEAD -- | grep -qi -e Spec-Approved: -e '\.json"*$'
}

# Succeeds if the daemon has passed exactly these changes to this HEAD, and then prints what the hook would.
was_foreseen() {
  [ -d "$state/foreseen" ] && [ -z "$is_joining" ] && [ ! -d "$g/reftable" ] || return 1
  for sign in CHERRY_PICK_HEAD REVERT_HEAD rebase-merge rebase-apply; do
    [ ! -e "$git_dir/$sign" ] || return 1
  done
  read -r build <"$specgate_home/dist/build-id"
  parent=${commit:-$(git rev-parse --quiet --verify HEAD)}
  for staging in saved staged all tracked; do
    [ -f "$state/foreseen/$staging" ] || continue
    {
      for wanted in "$build $parent" $changes passes; do
        read -r line && [ "$line" = "$wanted" ] || continue 2
      done
      while read -r line; do printf '%s\n' "$line" >&2; done
      return 0
    } <"$state/foreseen/$staging"
  done
  return 1
}

if [ "$hook" != prepare-commit-msg ]; then
  [ -n "$changes$is_joining" ] || exit 0
  if ! was_foreseen && may_matter; then start_node || exit; fi
  note stamp "$stamp"
elif [ -z "$changes$is_joining" ] || [ "$passed" = "$stamp" ]; then
  if [ -n "$was_guarded" ] || may_replace_claims; then start_node ${passed:+--checked} -- "$@" || exit; fi
elif may_matter || may_replace_claims; then
  start_node -- "$@" || exit
fi
exit 0
