#!/usr/bin/env bash
# Solves a game with MPI ranks on two hosts: network namespaces on this machine, joined by a virtual
# cable and by nothing else. It needs root, so it is not among the usual tests.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"
need_build_packages
need iproute2
build release all

scratch=$(mktemp -d)
prefix=saddle$$-
trap 'ip netns delete "${prefix}1"; ip netns delete "${prefix}2"; rm -r "$scratch"' EXIT
ip netns add "${prefix}1"
ip netns add "${prefix}2"
ip link add cable netns "${prefix}1" type veth peer name cable netns "${prefix}2"
for host in 1 2; do
  ip -n "$prefix$host" address add "192.0.2.$host/24" dev cable
  ip -n "$prefix$host" link set cable up
  ip -n "$prefix$host" link set lo up
done

# It stands in for ssh.
cat >"$scratch/login" <<END
#!/bin/sh
host=\${1##*.}
shift
exec ip netns exec "$prefix\$host" unshare --uts sh -c "hostname host\$host; \$*"
END
chmod +x "$scratch/login"

"$scratch/login" 192.0.2.1 mpirun --allow-run-as-root --bind-to none --host 192.0.2.1:2,192.0.2.2:2 \
  --mca plm_rsh_agent "$scratch/login" --mca pml ob1 --mca btl self,tcp -n 4 \
  "$root/build/release/bin/saddle-mpi" solve connect4 --json --store "$scratch/store.db" \
  --job-log "$scratch/jobs.csv" | tee "$scratch/result"
grep -q '"value": "1".*"plies": 41' "$scratch/result"

# Ranks 2 and 3 are on the second host.
for worker in 1 2 3; do
  jobs=$(grep -c ",finished,$worker," "$scratch/jobs.csv")
  say "Worker $worker finished $jobs jobs."
done
say "The cable carried $(ip netns exec "${prefix}2" cat /sys/class/net/cable/statistics/tx_bytes) bytes from the second host."
