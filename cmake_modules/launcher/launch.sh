# sh launch.sh <cmake> <Compile.cmake> <records> <compile command>
# Only a command that may compile a kernel goes through Compile.cmake.
cmake=$1 script=$2 records=$3
shift 3
for word do
    case $word in
    */Unity/unity_*) ;;
    *) [ -d "$records/${word##*/}.d" ] || continue ;;
    esac
    exec "$cmake" "-Drecords=$records" -P "$script" -- "$@"
done
case ${1%%/*} in *=*) exec env "$@" ;; esac
exec "$@"
