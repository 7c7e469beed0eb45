"""The text that makes a filter's loop skip the passes whose test fails.

    for (k = 0; k < n; k++)            for (k = 0; k < n; k++) {
        BODY                    ->         if (a chunk starts) hits = tests(k, count);
                                           k = the next hit, or else the chunk's end;
                                           BODY
                                       }

The body is the source's own, with its test. Where the call declines, the chunk runs as it is.
A range-`for` has no counter to move, so its header is left idle, and one that counts gets its body.
"""

from itercomp.compiler.ir.filters import CHUNK, COUNT, FLAGS, Filter, outer_memory
from itercomp.compiler.ir.kernel import Kernel

_LEAST = 8  # passes that are worth a call
_PAUSE = 4095  # passes that run as they are, after a whole chunk of which at most one failed
_HITS, _FIRST = "_itercomp_hits", "_itercomp_first"
_REST = "_itercomp_rest"  # the passes of the chunk that come after the last hit so far
_PLAIN = "_itercomp_plain"  # the passes that are still to run as they are
_RANGE, _SIZE = "_itercomp_range", "_itercomp_size"
_WORD = "unsigned long long"
_GATHERING = 0x0102040810204080  # a factor that moves the low bits of 8 bytes into the top byte


def before_loop(found: Filter) -> str:
    """It opens a block. A template's other instances use none of its variables."""
    kind = found.counter.type.name
    types = {_HITS: _WORD, _FIRST: kind, COUNT: kind, _REST: "int", _PLAIN: "int"}
    declared = (f"{own} {name} __attribute__((__unused__)) = 0;" for name, own in types.items())
    return " ".join(["{", *declared, *([f"if ({_REST}) {{"] if found.header.elements else [])])


def before_body(found: Filter, kernel: Kernel, call: str) -> str:
    """It opens another."""
    code, counter = _skipping(found, kernel, call), found.spelling
    if not (elements := found.header.elements):
        return (
            f"{{\nif constexpr ({kernel.instance}) {{\n{code}\n}}"
            if kernel.instance
            else f"{{\n{code}"
        )
    if not elements.is_fixed:
        code = code.replace(elements.container, _RANGE)  # `lists[out.size()]` may come to differ
    return f"""\
{{ (void){elements.name}; }} }}
auto &&{_RANGE} = {elements.container};
const {found.counter.type.name} {_SIZE} = {_RANGE}.size();
for ({found.counter.type.name} {counter} = 0; {counter} < {_SIZE}; {counter}++) {{
{code}
{elements.declaration} = {_RANGE}[{counter}];
(void){elements.name};"""


def _skipping(found: Filter, kernel: Kernel, call: str) -> str:
    """For the start of each pass."""
    kind, counter = found.counter.type, found.spelling
    compared, last = found.comparison.left.type.name, int(found.comparison.operator == "<=")
    # A negative counter that is compared as unsigned is a few passes short of 0.
    exact = _WORD if found.comparison.left.type.kind == "signed" else compared
    limit = found.header.limit or _SIZE
    left = f"({exact})({compared})({limit}) - ({exact})({compared}){counter}"
    highest = f"({kind.name}){kind.limits[1] - CHUNK}ull"
    tests = [f"{COUNT} >= {_LEAST}", f"{counter} <= {highest}", *_apart(found, kernel), f"({call})"]
    word = " | ".join(f"({_WORD})_itercomp_byte[{n}] << {8 * n}" for n in range(8))
    # A vector that grows calls the allocator, which may do anything. So the tests start anew.
    misses = f"~{_HITS}"
    added = len(found.appends)  # two names may mean one vector
    grows = "".join(
        f"        if ({vector}.capacity() - {vector}.size() < {added}) {_HITS} = {_REST} = 0;\n"
        for vector in dict.fromkeys(found.appends)
    )
    return f"""\
if ({_PLAIN}) {_PLAIN}--;
else {{
    /* By itercomp: tests up to {CHUNK} passes at once, and skips those that do nothing. */
    if (!{_REST}) {{
        unsigned char {FLAGS}[{CHUNK}] = {{0}};
        const {_WORD} _itercomp_left = {left};
        {_FIRST} = {counter};
        {COUNT} = _itercomp_left < {CHUNK - last} ? ({kind.name})_itercomp_left + {last} : {CHUNK};
        if ({" && ".join(tests)}) {{
            int _itercomp_bit;
            for (_itercomp_bit = 0; _itercomp_bit < {CHUNK}; _itercomp_bit += 8) {{
                const unsigned char *const _itercomp_byte = {FLAGS} + _itercomp_bit;
                {_HITS} |= ({word}) * {_GATHERING:#x}ull >> 56 << _itercomp_bit;
            }}
            {_REST} = (int){COUNT};
            if (!({misses} & ({misses} - 1))) {{
                {_HITS} = {_REST} = 0;
                {_PLAIN} = {_PAUSE};
            }}
        }} else {{
            {_PLAIN} = (int){COUNT} - 1;
        }}
    }}
    if ({_HITS}) {{
        const int _itercomp_at = __builtin_ctzll({_HITS});
        {_HITS} &= {_HITS} - 1;
        {counter} = {_FIRST} + ({kind.name})_itercomp_at;
        {_REST} = (int){COUNT} - 1 - _itercomp_at;
{grows}    }} else if ({_REST}) {{
        {counter} += ({kind.name})({_REST} - 1);
        {_REST} = 0;
        continue;
    }}
}}"""


def _apart(found: Filter, kernel: Kernel) -> list[str]:
    """A vector's storage is an object of its own. So what starts outside it stays outside."""
    return [
        f"(unsigned long){start} - (unsigned long){vector}.data()"
        f" > {vector}.capacity() * sizeof *{vector}.data()"
        for vector in dict.fromkeys(found.appends)
        for start in outer_memory(kernel, found)
    ]
