# Runs on the board: running_remote.sh SECONDS WORK [OUTPUT_FILE...] -- [NAME=VALUE...] -- COMMAND...
# It sets files aside as running_files.py does, and lists what there is to fetch.
base=${0%/*} seconds=$1 work=$2
shift 2
trap : HUP PIPE # the board's own files are put back even if the connection is lost
rm -rf "$base/files" "$base/late"
mkdir -p "$base/files" "$work" && cd "$work" && touch -t 200001020000 "$base/long-ago" || exit

each_file() {
    action=$1 number=0
    shift
    while [ "$1" != -- ]; do
        if [ -f "$1" ] || [ ! -e "$1" ]; then "$action" "$1" "$1.itercomp-original"; fi
        number=$((number + 1))
        shift
    done
}
set_aside() {
    if [ -e "$2" ]; then
        [ -e "$1" ] && mv "$1" "$1.itercomp-interrupted.$$"
    elif [ -e "$1" ]; then
        mv "$1" "$2" || exit
    fi
    [ -e "$2" ] && cp "$2" "$1" && touch -t 200001010000 "$1"
}
put_back() {
    [ "$1" -nt "$base/long-ago" ] && mv "$1" "$base/files/$number"
    if [ -e "$2" ]; then mv "$2" "$1"; else rm -f "$1"; fi
}
start() {
    while [ "$1" != -- ]; do shift; done
    shift
    while [ "$1" != -- ]; do export "$1"; shift; done
    shift
    ulimit -c 0
    ulimit -f 8388608
    exec "$@" </dev/null >"$base/output" 2>"$base/errors"
}
case $(date +%N 2>/dev/null) in
[0-9][0-9][0-9][0-9]*) now() { time=$(date +%s.%N); } ;;
*) now() { read -r time rest </proc/uptime; } ;;
esac

each_file set_aside "$@"
now
before=$time
start "$@" &
program=$!
(
    trap 'kill $!; exit' TERM
    sleep "$seconds" &
    wait $!
    : >"$base/late"
    kill -9 $program
) </dev/null >/dev/null 2>&1 &
watcher=$!
wait $program 2>/dev/null
status=$?
now
kill $watcher $program 2>/dev/null
[ -e "$base/late" ] && status=late
each_file put_back "$@"
cd "$base" || exit
for file in files/* exchange/*; do [ -f "$file" ] && echo "itercomp-file $file"; done
tail -n 20 errors >last-errors
for file in output last-errors; do [ -s "$file" ] && echo "itercomp-file $file"; done
times
echo "itercomp-status $status $before $time"
