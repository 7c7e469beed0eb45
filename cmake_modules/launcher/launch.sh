# sh launch.sh <cmake> <Compile.cmake> <records> <compile command>
# Only a command that may compile a kernel goes through Compile.cmake.
cmake=$1 script=$2 records=$3
shift 3
for word do
    case $word in
    */Unity/unity_*) ;;
    *) [ -d "$records/${word##*/}.d" ] || continue ;;
    esac
    # CMake 3.25 takes these for its own options, even after `--`. Words.cmake removes the space.
    for word do
        shift
        case $word in -[LNPi]) word=" $word" ;; esac
        set -- "$@" "$word"
    done
    exec "$cmake" "-Drecords=$records" -P "$script" -- "$@"
done
case ${1%%/*} in *=*) exec env "$@" ;; esac
exec "$@"
