#!/bin/sh
# Makes the certificates in this folder. They are stored so that the tests need no OpenSSL,
# and their keys protect nothing.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
: >"$work/index"
cat >"$work/ca.cnf" <<END
[ca]
default_ca = own
[own]
database = $work/index
new_certs_dir = $work
rand_serial = yes
unique_subject = no
default_md = sha256
default_days = 36500
default_crl_days = 36500
copy_extensions = copy
policy = names
[names]
commonName = supplied
END

ca() { openssl ca -batch -notext -config "$work/ca.cnf" -keyfile "$work/root.key" "$@"; }
request() { openssl req -new -out "$work/request" "$@"; }
issue() { ca -cert root.crt -in "$work/request" -out "$1"; }
curve() { openssl ecparam -name prime256v1 -genkey -noout -out "$1"; }

curve "$work/root.key"
request -key "$work/root.key" -subj /CN=root -addext basicConstraints=critical,CA:true
ca -selfsign -in "$work/request" -startdate 20200101000000Z -out root.crt
ca -selfsign -in "$work/request" -startdate 20200101000000Z -enddate 20210101000000Z \
  -out expired-root.crt
curve "$work/other.key"
openssl req -x509 -key "$work/other.key" -subj /CN=other -days 36500 -out other-root.crt

curve server.key
request -key server.key -subj /CN=common.test \
  -addext 'subjectAltName=DNS:db.test,DNS:*.pool.test,IP:127.0.0.1'
issue server.crt
ca -cert root.crt -gencrl -out empty.crl
ca -cert root.crt -revoke server.crt
ca -cert root.crt -gencrl -out revoked.crl

curve ec.key
request -key ec.key -subj /CN=by_certificate
issue ec.crt
openssl genpkey -algorithm RSA -out rsa.key
request -key rsa.key -subj /CN=by_certificate
issue rsa.crt
openssl rsa -in rsa.key -traditional -out rsa-traditional.key
openssl pkcs8 -topk8 -in rsa.key -passout pass:hunter2 -out rsa-encrypted.key
openssl pkcs8 -topk8 -in rsa.key -nocrypt -outform DER -out rsa.pk8
openssl pkcs12 -export -in rsa.crt -inkey rsa.key -passout pass:hunter2 -out rsa.p12
