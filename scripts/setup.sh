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

# The Pythons that could serve, the best first: every package has a wheel for 3.11 and 3.13, and
# the natural voices have one up to 3.14.
find_pythons() {
  local name
  for name in ${VOICEHOST_PYTHON:+"$VOICEHOST_PYTHON"} python3 python3.{11..19} python; do
    "$name" -c '
import sys, sysconfig
if sys.version_info >= (3, 11) and not sysconfig.get_config_var("Py_GIL_DISABLED"):
    print({11: 1, 13: 1, 12: 2, 14: 3}.get(sys.version_info[1], 4), sys.executable)
' 2>/dev/null || true
    [ -z "${VOICEHOST_PYTHON:-}" ] || break
  done | sort -s -n -k 1,1 | cut -d ' ' -f 2- | awk '!seen[$0]++'
}

find_python() { find_pythons | sed -n 1p; }

describe() {
  "$1" -c 'import platform as p, struct
print("Python %s (%d-bit, %s)" % (p.python_version(), struct.calcsize("P") * 8, p.platform()))' \
    2>/dev/null || echo "not a working Python"
}

make_environment() {
  "$1" -c 'import ensurepip' 2>/dev/null ||
    install_system_packages "$("$1" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')"
  say "making a Python environment in $venv, with $(describe "$1")"
  "$1" -m venv --clear "$venv"
}

# uv is several times quicker. pip takes over wherever uv can't be had or can't reach the index.
# The lock names every package, so nothing more is looked for.
install_python_packages() {
  local index
  index=${PIP_INDEX_URL:-$("$python" -m pip config get global.index-url 2>/dev/null || true)}
  if [ -x "$venv/bin/uv" ] ||
    "$python" -m pip install --quiet --retries 1 --only-binary :all: "uv==$uv_version"; then
    "$venv/bin/uv" pip install --quiet --system-certs --compile-bytecode --python "$python" \
      ${index:+--default-index "$index"} --no-deps "$@" && return
  fi
  "$python" -m pip install --quiet --retries 1 --no-deps "$@"
}

need_the_index() {
  "$python" -m pip index versions --retries 1 pip >/dev/null 2>&1 ||
    fail "the package index can't be reached, and the first run needs it. pip's words are in $log."
}

# A package that the host can do without is never compiled, and never stops the others.
install_lock() {
  local lock="requirements/$1.txt" part="$venv/part.txt" spare=pocketsphinx,piper-tts,onnxruntime
  install_python_packages --only-binary pocketsphinx --only-binary piper-tts \
    --requirement "$lock" --editable . >"$log" 2>&1 && return
  need_the_index
  grep -Ev "^(${spare//,/|})==" "$lock" >"$part"
  install_python_packages --requirement "$part" --editable . >"$log" 2>&1 || return 1
  install_spare 'piper-tts|onnxruntime' "the host will speak with the system voice" "$lock"
  install_spare pocketsphinx "the host will hear only once it has its hearing model" "$lock"
}

install_spare() {
  grep -E "^($1)==" "$3" >"$venv/part.txt" || return 0
  install_python_packages --only-binary :all: --requirement "$venv/part.txt" >"$log" 2>&1 && return
  # The locked version may be too new for this system.
  sed -E '/^onnxruntime/s/==[^ ]*/>=1.20,<2/' "$venv/part.txt" >"$venv/older.txt"
  install_python_packages --only-binary :all: --requirement "$venv/older.txt" >"$log" 2>&1 && return
  need_the_index
  say "${1/|/ or } has no wheel for $(describe "$python"), so $2."
}

install_with_any_python() {
  local base tried=
  while IFS= read -r base <&3; do
    tried=yes
    make_environment "$base" || continue
    install_lock "$1" && return
    say "a package wouldn't install on $(describe "$base"):"
    tail -n 4 "$log"
  done 3< <(find_pythons)
  [ -z "$tried" ] || fail "no Python here could install it, for the reasons above." \
    "It is known to work with 64-bit Python 3.11 to 3.14; name one in VOICEHOST_PYTHON."
  base=${VOICEHOST_PYTHON:-python3}
  fail "Python 3.11 or later is needed, and not a free-threaded one, but $base is $(describe "$base")."
}

# Takes `run` or `test`. A stamp records what was installed, so a second call needs no network.
install_environment() {
  local place="$venv/voicehost-place" stamp="$venv/voicehost-$1" log="$venv/install.log"
  local wanted whole=yes
  # An environment breaks when it is moved, or when its Python is upgraded away.
  if ! "$python" -c 'import importlib.util as u, sys; sys.exit(not u.find_spec("pip"))' 2>/dev/null ||
    { [ -f "$place" ] && [ "$(cat "$place")" != "$root" ]; }; then
    whole=
  fi
  wanted=$(cat "$root"/requirements/*.txt "$root/pyproject.toml" | cksum)
  [ -z "$whole" ] || [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
  say "installing Python packages from requirements/$1.txt"
  (
    cd "$root"
    if [ -z "$whole" ]; then
      install_with_any_python "$1"
    elif ! install_lock "$1"; then
      tail -n 4 "$log"
      fail "a package wouldn't install on $(describe "$python"). Delete $venv to try other Pythons."
    fi
  ) || exit 2
  # Where Python may not write bytecode itself, every start would compile everything again.
  "$python" -m compileall -q "$root/voicehost"
  echo "$root" >"$place"
  echo "$wanted" | tee "$venv/voicehost-run" >"$stamp"
}
