"""A macro that shapes what two sources share must not be tuned for one of them."""

import pytest

DEFAULT = "#ifndef PAD\n#define PAD 200\n#endif\n"
KERNEL = """#include "row.h"
int last(void)
{
    for (volatile int idle = 0; idle < 1000 * PAD; idle++) {}
    return 7;
}
"""
LAYOUT = "typedef struct { char pad[PAD + 1]; int value; } row;\n"
THROUGH_HEADER = "#include <itercomp/last.h>\n" + DEFAULT.replace("200", "ITERCOMP_LAST_PAD")


@pytest.mark.parametrize(
    ("header", "definition", "is_tuned"),
    [
        (DEFAULT + LAYOUT, "", False),
        ("", "PAD=200", False),
        (DEFAULT, "", True),
        (THROUGH_HEADER + LAYOUT, "", True),
    ],
    ids=["in-a-header", "by-a-flag", "unused-there", "through-our-header"],
)
@pytest.mark.long_except("in-a-header", "unused-there")
def test_the_original_is_built_where_another_source_would_disagree(
    project, header, definition, is_tuned
):
    project.write("row.h", header)
    project.write("last.c", KERNEL)
    buffer = "char buffer[PAD + 1];\n" if definition else ""
    project.write("main.c", f'#include "row.h"\n{buffer}int main(void) {{ return 0; }}\n')
    project.lists(
        f"add_compile_definitions({definition})\nadd_executable(app main.c last.c)\n"
        "itercomp_tune(last PARAMS PAD=200,0)\n"
    )
    output = project.configure()
    assert project.result("last")["parameters"] == ({"PAD": 0} if is_tuned else {})
    assert ("main.c relies on 'PAD' too" in output) != is_tuned
