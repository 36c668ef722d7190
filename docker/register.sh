#!/bin/sh
# Registers the shipped connector with a container's addresses, or updates it, and waits until it runs.
set -eu

file=/etc/pgchute/sink-connector.json
connector=${CONNECT_URL:?}/connectors/$(jq -r .name "$file")
settings=$(jq --arg kafka "${KAFKA_ADDRESS:?}" --arg database "${DATABASE_URL:?}" \
  '.config + {"kafka.bootstrap.servers": $kafka, "connection.url": $database}' "$file")

# A worker answers 409 while its cluster rebalances.
until [ "${code:-409}" != 409 ]; do
  sleep 1
  code=$(printf %s "$settings" | curl -sS -o /tmp/answer -w '%{http_code}' -X PUT \
    -H 'Content-Type: application/json' --data-binary @- "$connector/config")
done
if [ "$code" -ge 300 ]; then
  jq -r .message /tmp/answer >&2
  exit 1
fi

for _ in $(seq 120); do
  status=$(curl -sS "$connector/status")
  if printf %s "$status" |
    jq -e '(.tasks | length > 0) and all(.connector, .tasks[]; .state == "RUNNING")' >/dev/null; then
    echo "$connector is running."
    exit 0
  fi
  sleep 1
done
echo "$connector does not run: $status" >&2
exit 1
