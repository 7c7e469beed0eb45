# Runs on the board: remote.sh SECONDS CPUS PROGRAM ARGUMENT...
# It needs only a POSIX shell. The last line tells a finished run from a lost connection.
cd "${0%/*}" || exit
seconds=$1 cpus=$2
shift 2
if taskset -c "$cpus" true >/dev/null 2>&1; then
    set -- taskset -c "$cpus" "$@"
fi
rm -f late
"$@" </dev/null >output 2>errors &
program=$!
(
    trap 'kill $!; exit' TERM
    sleep "$seconds" &
    wait $!
    : >late
    kill -9 $program
) </dev/null >/dev/null 2>&1 &
watcher=$!
wait $program 2>/dev/null
status=$?
kill $watcher 2>/dev/null
[ -e late ] && status=late
echo "itercomp-output"
cat output
echo "itercomp-errors"
tail -n 5 errors
echo "itercomp-status $status"
