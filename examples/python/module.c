#include <Python.h>
#include <itercomp/slide.h>

void slide(long count, long taps, const float *signal, const float *pattern, float *out);

static PyObject *correlate(PyObject *module, PyObject *arguments)
{
    Py_buffer signal, pattern;
    if (!PyArg_ParseTuple(arguments, "y*y*", &signal, &pattern))
        return NULL;
    const long taps = pattern.len / (long)sizeof(float);
    const long count = Py_MAX(signal.len / (long)sizeof(float) - taps + 1, 0);
    PyObject *out = PyByteArray_FromStringAndSize(NULL, count * (long)sizeof(float));
    if (out)
        slide(count, taps, signal.buf, pattern.buf, (float *)PyByteArray_AS_STRING(out));
    PyBuffer_Release(&signal);
    PyBuffer_Release(&pattern);
    return out;
}

static PyMethodDef methods[] = {
    {"correlate", correlate, METH_VARARGS, "Slide a pattern along a signal. All are float32."},
    {0},
};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "correlate", .m_methods = methods};

PyMODINIT_FUNC PyInit_correlate(void)
{
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddIntConstant(module, "TUNED", ITERCOMP_SLIDE_TUNED) < 0)
        Py_CLEAR(module);
    return module;
}
