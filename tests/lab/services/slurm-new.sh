#!/usr/bin/env bash
# Two-node Slurm from a newer Debian suite, with stand-in GPUs. LAB_SLURM_SUITE=trixie gives 24.11.
# The packages come from the mirror that apt already uses and are unpacked into a root of their
# own. Its commands run through `slurm-new.sh exec`, and it publishes no port.
SUITE=${LAB_SLURM_SUITE:-sid}
NAME=slurm-$SUITE
# shellcheck source=slurm-common.sh
source "$(dirname "$0")/slurm-common.sh"

ROOT=$TOOLS/root
# The bot's commands bring a short PATH, and choose their output's formats.
PATH=$PATH:/usr/sbin:/sbin
IN_ROOT=(chroot "$ROOT" env -i --chdir="$STATE/work" PATH=/usr/sbin:/usr/bin SLURM_CONF="$SLURM_CONF"
  TZ="${TZ:-UTC}" SLURM_TIME_FORMAT="${SLURM_TIME_FORMAT:-standard}"
  ${SLURM_BITSTR_LEN:+SLURM_BITSTR_LEN="$SLURM_BITSTR_LEN"})
PACKAGES=(base-files bash dash coreutils grep sed mawk findutils hostname util-linux mount
  python3 sudo munge slurmctld slurmd slurmdbd slurm-client slurm-wlm-mysql-plugin mariadb-server)

# shellcheck disable=SC2016
debian_mirror() { apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u | sed -n 1p; }

unpack() {
  [[ $(cat "$TOOLS/unpacked" 2>/dev/null) != "${PACKAGES[*]}" ]] || return 0
  local apt=$TOOLS/apt mirror package dir user id=64100
  [[ -n $(debian_mirror) ]] || apt-get -qq update
  mirror=$(debian_mirror)
  [[ -n $mirror ]] || die "apt has no Debian mirror"
  rm -rf "$TOOLS"
  mkdir -p "$apt"/{lists,archives}/partial "$ROOT"/usr/{bin,sbin,lib,lib64}
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $SUITE main" >"$apt/sources.list"
  : >"$apt/status"
  local options=(-qq -o Acquire::Retries=3 -o "Dir::Etc::sourcelist=$apt/sources.list" -o Dir::Etc::sourceparts=-
    -o "Dir::State=$apt" -o "Dir::State::status=$apt/status" -o "Dir::Cache=$apt")
  apt-get "${options[@]}" update
  apt-get "${options[@]}" install -y --download-only --no-install-recommends "${PACKAGES[@]}" >/dev/null
  for dir in bin sbin lib lib64; do ln -s "usr/$dir" "$ROOT/$dir"; done
  for package in "$apt"/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar -xC "$ROOT" --keep-directory-symlink
  done
  rm -r "$apt"
  # What the packages' own scripts would have done.
  ln -sf mawk "$ROOT/usr/bin/awk"
  for package in slurmctld slurmd slurmstepd; do
    [[ -e $ROOT/usr/sbin/$package ]] || ln -s "$package-wlm" "$ROOT/usr/sbin/$package"
  done
  echo root:x:0:0::/:/bin/sh >"$ROOT/etc/passwd"
  echo root:x:0: >"$ROOT/etc/group"
  for user in slurm mysql "${USERS[@]}"; do
    echo "$user:x:$((++id)):$id::/tmp:/bin/sh" >>"$ROOT/etc/passwd"
    echo "$user:x:$id:" >>"$ROOT/etc/group"
  done
  printf '%s required pam_permit.so\n' auth account session | tee "$ROOT"/etc/pam.d/{su,su-l,sudo,other} >/dev/null
  printf '127.0.0.1 localhost\n127.0.1.1 lab-node\n127.0.1.2 spare\n' >"$ROOT/etc/hosts"
  echo "${PACKAGES[*]}" >"$TOOLS/unpacked"
}

mount_root() {
  inside bash -es "$ROOT" "$STATE" <<'SETUP'
mount --rbind /dev "$1/dev"
mount -t proc proc "$1/proc"
mount -t sysfs -o ro sysfs "$1/sys"
mount --rbind /sys/fs/cgroup "$1/sys/fs/cgroup"
mount -t tmpfs tmpfs "$1/run"
mount -t tmpfs tmpfs "$1/tmp"
mkdir -p "$1$2"
mount --bind "$2" "$1$2"
SETUP
}

# The default partition is that of slurm.sh, so that the same tests run on both.
configure() {
  configure_cluster
  cat >>slurm.conf <<CONF
AccountingStorageTRES=gres/gpu
GresTypes=gpu
NodeName=DEFAULT CPUs=16 RealMemory=2000 Gres=gpu:a100:2
NodeName=lab-node NodeHostname=lab-node NodeAddr=127.0.0.1 Port=$((CTLD_PORT + 3))
NodeName=spare NodeHostname=spare NodeAddr=127.0.0.1 Port=$((CTLD_PORT + 4))
PartitionName=train Nodes=lab-node Default=YES MaxNodes=1 MaxTime=1-0 State=UP
PartitionName=wide Nodes=lab-node,spare MaxTime=1-0 State=UP
CONF
  # Two harmless devices stand in for GPUs.
  printf 'Name=gpu Type=a100 File=/dev/%s\n' zero full >gres.conf
  mkdir spool/{lab-node,spare}
}

start() {
  apt_install debian-archive-keyring
  unpack
  slurm_sandbox
  mount_root
  configure
  allow_resubmission "$ROOT/etc"
  start_accounting --innodb-snapshot-isolation=OFF >log/sacctmgr.log
  slurm_daemon slurmctld slurmctld -D
  slurm_daemon slurmd slurmd -D -N lab-node
  # With a host name of its own, so that a log can tell the nodes apart.
  slurm_daemon slurmd-spare unshare --uts sh -c 'hostname spare && exec slurmd -D -N spare'
  wait_for 60 "the nodes" nodes_idle
}

show_env() {
  printf 'export %s=%q\n' SLURM_CONF "$SLURM_CONF" LAB_SLURM_WORK "$STATE/work" \
    LAB_SLURM_EXEC "env LAB_DIR=$LAB_DIR LAB_SLURM_SUITE=$SUITE $(realpath "$0") exec"
}

[[ ${1:-} != exec ]] || set -- exec "${IN_ROOT[@]}" "${@:2}"
main "$@"
