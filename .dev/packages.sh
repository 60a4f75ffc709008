#!/usr/bin/env bash
# Sourced by ./dev: finds what the machine lacks, and installs it on Debian and Ubuntu.

missing_names=() missing_packages=()

# need NAME PACKAGE TEST...: notes NAME as missing unless TEST succeeds.
need() {
  "${@:3}" &>/dev/null && return
  missing_names+=("$1")
  missing_packages+=("$2")
}

need_command() { need "$1" "${2:-$1}" command -v "$1"; }

has_system_command() { PATH=$PATH:/usr/sbin:/sbin command -v "$1"; }

has_jdk() {
  [[ $("${JAVA_HOME:+$JAVA_HOME/bin/}javac" -version 2>&1) =~ javac\ ([0-9]+) ]] &&
    ((BASH_REMATCH[1] >= 17))
}

has_header() { gcc -E -x c - <<<"#include <$1>"; }

has_libfuzzer() { compgen -G "$(clang -print-resource-dir)/lib/*/libclang_rt.fuzzer*.a"; }

has_library() { [[ $(LD_PRELOAD=$1 env true 2>&1) != *"$1"* ]]; }

# on NAME: whether this is that distribution, or one derived from it.
on() { grep -qsE "^ID(_LIKE)?=.*\b$1\b" /etc/os-release; }

needs_of_build() {
  need "a JDK, 17 or newer" jdk has_jdk
  need_command mvn maven
  need_command gcc
  need "the C library's headers" libc6-dev has_header stdio.h
  need "the Level Zero headers" libze-dev has_header level_zero/zes_api.h
  need "the Level Zero loader" libze1 has_library libze_loader.so.1
  need_command lstopo-no-graphics hwloc-nox
  need_command pkg-config
  need_command objdump binutils
  need "PMIx's headers" libpmix-dev pkg-config --exists pmix
}

needs_of_format() {
  need "a JDK, 17 or newer" jdk has_jdk
  need_command mvn maven
  need_command git
  need_command clang-format
  need_command black
}

needs_of_bench() {
  needs_of_build
  needs_of_stacks
  need_command strace strace
  need_command taskset util-linux
  need_command chromium
  need_command chromedriver chromium-driver
}

needs_of_deployments() {
  needs_of_build
  needs_of_stacks
  need_command mmdebstrap
  need mkfs.ext4 e2fsprogs has_system_command mkfs.ext4
  need_command qemu-system-x86_64 qemu-system-x86
  need_command qemu-img qemu-utils
  need ip iproute2 has_system_command ip
  need_command ssh openssh-client
  need_command git
  need_command jq
  need_command buildah
  need_command podman
  need_command openssl
  need_command systemd-socket-activate systemd
}

needs_of_test() {
  needs_of_build
  needs_of_stacks
  need_command git
  need_command curl
  need_command setpriv util-linux
  need_command systemd-socket-activate systemd
  need "the kill command" procps env kill -0 $$
  need_command nsenter util-linux
  need_command rpm
  need ip iproute2 has_system_command ip
  need logrotate logrotate has_system_command logrotate
  need slurmctld slurmctld has_system_command slurmctld
  need slurmd slurmd has_system_command slurmd
  need munge munge has_system_command munged
  need_command srun slurm-client
  need_command g++
  need_command clang
  need libFuzzer libclang-rt-dev has_libfuzzer
  need_command gfortran
  need_command mpirun.openmpi openmpi-bin
  need "Open MPI's headers" libopenmpi-dev pkg-config --exists ompi-c
  need_command mypy
  need_command tmux
  need_command man man-db
  need_command chromium
  need_command chromedriver chromium-driver
  need_command shellcheck
  need_command clang-format
  need_command black
  need pyflakes pyflakes3 pyflakes_command
}

needs_of_stacks() {
  need_command python3
  need_command mount
  need_command unshare util-linux
  need_command flock util-linux
  need "apt-get, to unpack Debian's packages" apt command -v apt-get
  need "Debian's archive keys" debian-archive-keyring \
    test -r "${ZESD_DEBIAN_KEYRING:-/usr/share/keyrings/debian-archive-keyring.gpg}"
  if on ubuntu && [[ -z ${ZESD_DEBIAN_MIRROR:-} ]]; then
    need "the address of a Debian mirror" python-apt-common \
      test -r /usr/share/python-apt/templates/Debian.info
  fi
}

pyflakes_command() { command -v pyflakes3 || command -v pyflakes; }

# The distribution's default JDK if that is new enough, else its OpenJDK 17.
jdk_package() {
  if [[ $(apt-cache depends default-jdk-headless) =~ openjdk-([0-9]+) ]] &&
    ((BASH_REMATCH[1] >= 17)); then
    echo default-jdk-headless
  else
    echo openjdk-17-jdk-headless
  fi
}

find_missing() {
  missing_names=() missing_packages=()
  "needs_of_$1"
  missing=$(printf '%s; ' "${missing_names[@]}")
  missing=${missing%; }
}

# set_up build|bench|deployments|format|test
set_up() {
  local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  find_missing "$1"
  [[ $missing ]] || return 0
  on debian || on ubuntu || fail "install these, and try again: $missing"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "there is no sudo; have root install these: $missing"
    apt=(sudo "${apt[@]}")
  fi
  say "missing: $missing"
  # One broken source fails the update, though the others may have all that is needed.
  "${apt[@]}" update || say "apt-get update failed; going on with the lists that apt has"
  local package packages=()
  for package in "${missing_packages[@]}"; do
    [[ $package != jdk ]] || package=$(jdk_package)
    packages+=("$package")
  done
  say "installing with apt: ${packages[*]}"
  "${apt[@]}" install --yes --no-install-recommends "${packages[@]}" >/dev/null ||
    fail "apt could not install ${packages[*]}"
  find_missing "$1"
  [[ -z $missing ]] || fail "installed, but not found (see PATH and JAVA_HOME): $missing"
}
