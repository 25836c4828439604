# shellcheck shell=bash disable=SC2034,SC2153
# What both Slurm scripts do. Each sets IN_ROOT to the words that go before a Slurm program.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

CTLD_PORT=${LAB_SLURM_PORT:-16817}
DBD_PORT=$((CTLD_PORT + 2))
DEPLOY=$(realpath "$(dirname "$0")/../../../deploy/slurm")
MUNGE=$STATE/munge/socket
USERS=(jd-alice jd-bob jd-bot)
export SLURM_CONF=$STATE/slurm.conf

in_root() { inside "${IN_ROOT[@]}" "$@"; }
slurm_daemon() { daemon "$1" "${IN_ROOT[@]}" "${@:2}"; }
nodes_idle() { [[ $(in_root sinfo -ho %T) == idle ]]; }

slurm_sandbox() {
  sandbox 5G
  # Slurm resolves with AI_ADDRCONFIG, which fails while 127.0.0.1 is the only address.
  inside ip address add 10.245.0.1/32 dev lo
}

# Everything but the nodes and partitions.
configure_cluster() {
  cat >slurm.conf <<CONF
ClusterName=lab
SlurmctldHost=lab-node(127.0.0.1)
SlurmctldPort=$CTLD_PORT
SlurmUser=slurm
AuthInfo=socket=$MUNGE
StateSaveLocation=$STATE/ctld
SlurmctldPidFile=$STATE/ctld/pid
SlurmdSpoolDir=$STATE/spool/%n
SlurmdPidFile=$STATE/spool/%n.pid
SlurmdLogFile=$STATE/log/slurmstepd-%n.log
SlurmdParameters=config_overrides
MailProg=/bin/true
PropagateResourceLimits=NONE
ProctrackType=proctrack/cgroup
TaskPlugin=task/cgroup
JobAcctGatherType=jobacct_gather/cgroup
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=2,bf_interval=5
DefMemPerCPU=64
KillWait=5
MinJobAge=${LAB_SLURM_MIN_JOB_AGE:-300}
ReturnToService=2
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost=127.0.0.1
AccountingStoragePort=$DBD_PORT
AccountingStoragePass=$MUNGE
AccountingStorageEnforce=associations,limits,qos
AccountingStoreFlags=job_comment,job_script,job_env
CONF
  cat >cgroup.conf <<CONF
CgroupPlugin=cgroup/v1
ConstrainRAMSpace=yes
ConstrainSwapSpace=yes
CONF
  cat >slurmdbd.conf <<CONF
DbdHost=lab-node
DbdPort=$DBD_PORT
SlurmUser=slurm
PidFile=$STATE/ctld/dbd.pid
AuthInfo=socket=$MUNGE
StorageType=accounting_storage/mysql
StorageHost=127.0.0.1
StorageUser=slurm
CONF
  mkdir munge spool ctld
  install -d -m 1777 work
  (umask 077; head -c 128 /dev/urandom >munge/key)
  chmod 600 slurmdbd.conf
  in_root chown slurm: "$STATE/ctld" "$STATE/slurmdbd.conf"
}

# allow_resubmission ETC: lets jd-bot run the helper as jd-alice or jd-bob, inside the sandbox only.
allow_resubmission() {
  install "$DEPLOY/jobdoctor-resubmit" .
  echo "SLURM_CONF=$SLURM_CONF" >resubmit.env
  install -m 440 /dev/stdin sudoers <<CONF
Defaults !fqdn, !pam_acct_mgmt, !pam_session, !pam_setcred, env_file=$STATE/resubmit.env
jd-bot ALL=(jd-alice, jd-bob) NOPASSWD: $STATE/jobdoctor-resubmit
CONF
  inside mount --bind "$STATE/sudoers" "$1/sudoers"
}

# start_accounting [MARIADB-OPTION...]
start_accounting() {
  local options=(--no-defaults --user=mysql "--datadir=$STATE/mysql" --innodb-log-file-size=16M "$@")
  slurm_daemon munge munged --foreground --key-file="$STATE/munge/key" --socket="$MUNGE" \
    --pid-file="$STATE/munge/pid" --seed-file="$STATE/munge/seed"
  wait_for 20 munge in_root munge -n --socket="$MUNGE"
  in_root mariadb-install-db "${options[@]}" --skip-test-db >log/mariadb-install.log 2>&1
  slurm_daemon mariadb mariadbd "${options[@]}" --socket="$STATE/mysql/socket" --bind-address=127.0.0.1 --skip-name-resolve
  # slurmdbd can create the database itself, but then fails with a recent MariaDB client.
  wait_for 60 MariaDB in_root mariadb --no-defaults --socket="$STATE/mysql/socket" \
    -e "CREATE DATABASE IF NOT EXISTS slurm_acct_db; GRANT ALL ON slurm_acct_db.* TO 'slurm'@'127.0.0.1' IDENTIFIED BY ''"
  slurm_daemon slurmdbd slurmdbd -D
  wait_for 60 slurmdbd in_root sacctmgr -n list cluster
  in_root sacctmgr -iQ add cluster lab
  in_root sacctmgr -iQ add account research
  in_root sacctmgr -iQ add user "$(IFS=,; echo "${USERS[*]}")" account=research
  in_root sacctmgr -iQ modify user jd-bot set adminlevel=operator
}
