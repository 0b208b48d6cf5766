# Sourced in a subshell by the line that init installs, with the hook's name and git's arguments.
# That line sets m (the project's node_modules), g (the common git dir) and h (some copy of the package).
# bin/specgate-hook, which has picked the copy already, leaves m empty.
# This picks the copy to use: the project's, else the one on PATH, else h. Usually it starts no process.

# Sets specgate_home to the package behind the command in the folder $1.
specgate_resolve() {
  for specgate_home in "$h" "$1/../specgate" "$1/../lib/node_modules/specgate"; do
    [ "$1/specgate" -ef "$specgate_home/bin/specgate.js" ] && return
  done
  # A shim can only be asked, so its answer is kept until the shim is rewritten.
  memo=$g/specgate/command
  { read -r asked && read -r specgate_home; } 2>/dev/null <"$memo" && [ "$asked" = "$1" ] &&
    [ ! "$1/specgate" -nt "$memo" ] && [ -f "$specgate_home/hooks/run.sh" ] && return
  specgate_home=$("$1/specgate" home) || exit 2
  { mkdir -p "$g/specgate" && printf '%s\n' "$1" "$specgate_home" >"$memo"; } 2>/dev/null
}

# A GUI client seldom has the shell's PATH, so init notes where Node was.
noted_home= noted_node=
{ read -r noted_home && read -r noted_node; } 2>/dev/null <"$g/specgate/home" || true
command -v node >/dev/null || PATH=$PATH${noted_node:+:$noted_node}

specgate_home=$h
if [ -n "$m" ] && [ "$h" != "$m/specgate" ]; then
  folders=$m/.bin:$PATH:
  while [ -n "$folders" ]; do
    folder=${folders%%:*} folders=${folders#*:}
    if [ -f "$folder/specgate" ] && [ -x "$folder/specgate" ]; then
      specgate_resolve "$folder"
      break
    fi
  done
fi

# A GUI client, and a worktree without node_modules, have only the note. So renew it once Node or the package has moved.
if [ ! -f "$noted_home/hooks/start.sh" ] || [ ! -x "$noted_node/node" ]; then
  node=$(command -v node) && home=$(CDPATH= cd "$specgate_home" && pwd) &&
    { mkdir -p "$g/specgate" && printf '%s\n' "$home" "${node%/*}" >"$g/specgate/home"; } 2>/dev/null || true
fi

# init's proof that git gets this far. It fails, so that it is no way to pass and nothing after it runs.
if [ "${2-}" = --probe ]; then
  node "$specgate_home/bin/specgate.js" --version >/dev/null && echo "specgate probe: reached" >&2
  exit 1
fi

. "$specgate_home/hooks/run.sh"
