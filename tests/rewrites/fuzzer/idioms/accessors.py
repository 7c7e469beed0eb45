"""Rewrites a random kernel so that it reaches its arrays through structs, helpers and classes."""

import re
from random import Random

_HEADER = re.compile(r"void kernel\(int n, int m, int ld, (\w+) \*a, (\w+) \*b, (\w+) \*c\)\n\{\n")
_ELEMENT = re.compile(r"(?<![\w.>&])([abc])\[([^\[\]]*)\](?!\[)")

_STRUCT = """\
typedef struct { struct { int skip; } layout; TYPE *data; } View_X;
static const int zeros_X[2] = {0, 0};
UNUSED TYPE *at_X(const View_X *v, long i) { return v->data + i; }
UNUSED TYPE *in_X(View_X v, long i) { long k = i; return at_X(&v, k); }
UNUSED TYPE get_X(View_X v, long i) { return v.data ? v.data[i + v.layout.skip] : 0; }
UNUSED TYPE plus_X(const View_X *v, long i) { return (TYPE)(*at_X(v, i) + zeros_X[1]); }
"""
# In a namespace of its own, or the traced original would share its methods with the variants.
_CLASS = """\
namespace {
template <class T> class View {
public:
    View(T *data) : data_(data), skip_(0) {}
    T &operator()(long i) const { return data_[i]; }
    T &operator[](long i) { return (*this)(i); }
    T *data() const { return this->data_; }
    T get(long i) const { return data()[i + skip()]; }
private:
    const int &skip() const { return skip_; }
    T *data_;
    int skip_;
};
}
"""


def with_accessors(text: str, random: Random, is_cplusplus: bool) -> str | None:
    """None for a kernel of another form."""
    header = _HEADER.search(text)
    if not header or "static" in text or "may_alias" in text:
        return None
    types = dict(zip("abc", header.groups(), strict=True))
    if is_cplusplus:
        helpers = _CLASS
        views = "View<TYPE> vX(X); (void)vX;"
        places, values = ["vX(I)", "vX[I]", "vX.data()[I]"], ["vX.get(I)"]
    else:
        each = _STRUCT.replace("UNUSED", "static __attribute__((unused))")
        helpers = "".join(_filled(each, name, kind) for name, kind in types.items())
        views = "View_X vX = {{0}, X}; const View_X *const pX = &vX; (void)pX;"
        places = ["(*at_X(pX, I))", "at_X(pX, 0)[I]", "(*in_X(*pX, I))", "pX->data[I]"]
        values = ["get_X(*pX, I)", "plus_X(pX, I)"]
        if random.random() < 0.5:
            places, values = ([f.replace("pX", "(&vX)") for f in fs] for fs in (places, values))
        if random.random() < 0.1:
            places.append("vX.data[I]")  # two names for one array, which must be seen to overlap

    def through(element: re.Match[str]) -> str:
        name, index = element.groups()
        form = random.choice(places + values * 2 * (name == "b"))  # it is only ever read
        return _filled(form, name, types[name]).replace("I", index)

    opening = "".join(_filled(views, name, kind) + "\n" for name, kind in types.items())
    body = _ELEMENT.sub(through, text[header.end() :])
    return helpers + text[: header.end()] + opening + body


def with_struct_arrays(text: str, random: Random) -> str | None:
    """a[I]    ->    pairs[I].first"""
    header = _HEADER.search(text)
    if not header or "static" in text or "may_alias" in text:
        return None
    types = dict(zip("abc", header.groups(), strict=True))
    members = {name: random.sample(("first", "rest.v[0]"), random.randint(1, 2)) for name in types}
    struct = "typedef struct { TYPE first; struct { TYPE v[1]; } rest; } Pair_X;\n"
    pointer = "Pair_X *const sX = (Pair_X *)X; (void)sX;\n"
    helpers, opening = (
        "".join(_filled(f, *each) for each in types.items()) for f in (struct, pointer)
    )
    body = _ELEMENT.sub(
        lambda e: f"s{e[1]}[{e[2]}].{random.choice(members[e[1]])}", text[header.end() :]
    )
    return helpers + text[: header.end()] + opening + body


def _filled(form: str, name: str, kind: str) -> str:
    return form.replace("X", name).replace("TYPE", kind)
