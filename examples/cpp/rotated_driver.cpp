#include <itercomp/driver.h>

static pictures::Image before(0, 0), after(0, 0);

void itercomp_setup()
{
    // Not square, and no multiple of a block: a winner is verified on these inputs alone.
    const int side = itercomp_arg("side");
    before = pictures::Image::pattern(side + 3, side - 1);
}

void itercomp_run()
{
    after = before.rotated();
}

void itercomp_check()
{
    itercomp_output_bytes(after.pixels.data(), after.pixels.size() * sizeof(float));
}
