#!/usr/bin/env bash
# Starts a Slurm of two nodes, submits a run and kills one task midway. Run it in
# namespaces of its own, whose end is that of all the daemons.
set -euo pipefail
entrobench=$1
shift
slurm=$(mktemp -d /tmp/slurm.XXXXXX)
trap 'status=$?; [ $status = 0 ] || tail -n 20 "$slurm"/*.log all.txt.parts/*.log; rm -rf "$slurm"' EXIT
chmod 755 "$slurm"
ip link set lo up
ip address add 127.0.0.2/8 dev lo # with only 127.0.0.1, glibc resolves no IPv4 address

head -c 128 /dev/urandom >"$slurm/key"
chmod 600 "$slurm/key"
munged --force --socket="$slurm/munge" --key-file="$slurm/key" --pid-file="$slurm/munge.pid" --log-file="$slurm/munge.log" --seed-file="$slurm/seed"

export SLURM_CONF=$slurm/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$slurm/munge,cred_expire=5
StateSaveLocation=$slurm/state
SlurmdSpoolDir=$slurm/spool-%n
SlurmctldPidFile=$slurm/controller.pid
SlurmdPidFile=$slurm/%n.pid
SlurmctldLogFile=$slurm/controller.log
SlurmdLogFile=$slurm/%n.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=node1 NodeHostname=node1 NodeAddr=127.0.0.1 Port=17001
NodeName=node2 NodeHostname=node2 NodeAddr=127.0.0.1 Port=17002
PartitionName=all Nodes=node1,node2 Default=YES
END
slurmctld -D >/dev/null 2>&1 &
slurmd -D -N node1 >/dev/null 2>&1 &
slurmd -D -N node2 >/dev/null 2>&1 &

await() {
	for _ in $(seq 600); do
		if eval "$1"; then return; fi
		sleep 0.2
	done
	echo "gave up waiting for: $1"
	return 1
}
await '[ "$(sinfo -h -t idle -o %D 2>/dev/null)" = 2 ]'

touch stall
"$entrobench" submit "$@" -o all.txt --shards 4
await '[ -s stalled ]'
await 'grep -qs "^# cell" all.txt.parts/1.txt'
rm stall
pkill -KILL -f -- ' run --shard 1/4'
pkill -f -x "sleep 600" || true # lets the other task go on
await '[ -s all.txt ] && [ -z "$(squeue -h)" ]'
cat all.txt.parts/*.log
scontrol show job | grep BatchHost
