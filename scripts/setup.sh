# Shared by scripts/start and scripts/test: each step installs what is missing and is silent otherwise.
# Call the steps with their output sent to standard error, which keeps `--events -` clean.
# shellcheck shell=bash disable=SC2034,SC2154

venv="$root/.venv"
python="$venv/bin/python"
uv_version=0.13.15

say() { echo "voicehost: $*"; }
fail() { say "$*"; exit 2; }

# A need is a Debian package, with after a colon a command whose presence will do instead.
sound_needs=(libportaudio2 libasound2-plugins libspeexdsp1 espeak-ng:espeak-ng)

is_met() {
  case $1 in *:*) command -v "${1#*:}" >/dev/null && return ;; esac
  [ "$(dpkg-query --show --showformat='${db:Status-Status}' "${1%%:*}" 2>/dev/null)" = installed ]
}

# Shows its output only if it fails.
apt_get() {
  local output as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  output=$("${as_root[@]}" apt-get -qq -o DPkg::Lock::Timeout=60 "$@" 2>&1) && return
  echo "$output" | tail -n 5
  return 1
}

# Failure is only a warning: the host names what it lacks and carries on without it.
install_system_packages() {
  command -v apt-get >/dev/null || return 0
  local need missing=()
  for need in "$@"; do is_met "$need" || missing+=("${need%%:*}"); done
  [ ${#missing[@]} -gt 0 ] || return 0
  say "installing system packages: ${missing[*]}"
  if [ "$(id -u)" != 0 ] && ! sudo true; then
    say "that needs sudo. Ask an administrator to run: apt-get install ${missing[*]}"
    return 0
  fi
  apt_get update || true
  # --no-remove, so that PulseAudio for the tests can never displace a desktop's PipeWire.
  local install=(install --yes --no-install-recommends --no-remove)
  apt_get "${install[@]}" "${missing[@]}" && return
  for need in "${missing[@]}"; do
    apt_get "${install[@]}" "$need" || say "couldn't install $need; carrying on without it."
  done
}

find_python() {
  local name
  for name in python3 python3.13 python3.12 python3.11 python; do
    if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$name"
      return
    fi
  done
  return 1
}

make_environment() {
  local base
  base=$(find_python) || fail "Python 3.11 or later is needed, and none is on the PATH."
  "$base" -c 'import ensurepip' 2>/dev/null || install_system_packages "$base-venv"
  say "making a Python environment in $venv"
  "$base" -m venv --clear "$venv" || fail "couldn't make $venv."
}

# uv is several times quicker. pip takes over wherever uv can't be had or can't reach the index.
install_python_packages() {
  local index
  index=${PIP_INDEX_URL:-$("$python" -m pip config get global.index-url 2>/dev/null || true)}
  if [ -x "$venv/bin/uv" ] || "$python" -m pip install --quiet "uv==$uv_version"; then
    "$venv/bin/uv" pip install --quiet --system-certs --compile-bytecode --python "$python" \
      ${index:+--default-index "$index"} "$@" && return
  fi
  "$python" -m pip install --quiet "$@"
}

# Takes `run` or `test`. A stamp records what was installed, so a second call needs no network.
install_environment() {
  local place="$venv/voicehost-place" stamp="$venv/voicehost-$1" wanted
  # An environment breaks when it is moved, or when its Python is upgraded away.
  if ! "$python" -c 'import importlib.util as u, sys; sys.exit(not u.find_spec("pip"))' 2>/dev/null ||
    { [ -f "$place" ] && [ "$(cat "$place")" != "$root" ]; }; then
    make_environment
  fi
  wanted=$(cat "$root"/requirements/*.txt "$root/pyproject.toml" | cksum)
  [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
  say "installing Python packages from requirements/$1.txt"
  (cd "$root" && install_python_packages --requirement "requirements/$1.txt" --editable .) ||
    fail "couldn't install the Python packages. The first run needs the network."
  # Where Python may not write bytecode itself, every start would compile everything again.
  "$python" -m compileall -q "$root/voicehost"
  echo "$root" >"$place"
  echo "$wanted" | tee "$venv/voicehost-run" >"$stamp"
}
