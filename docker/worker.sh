#!/bin/sh
# Runs a Connect worker from the shipped settings, with a container's addresses after them.
set -eu

settings=$(mktemp)
cat /etc/pgchute/connect-distributed.properties - >"$settings" <<END

bootstrap.servers=${KAFKA_ADDRESS:?}
listeners=http://0.0.0.0:8083
rest.advertised.host.name=$(hostname)
END
exec /opt/kafka/bin/connect-distributed.sh "$settings"
