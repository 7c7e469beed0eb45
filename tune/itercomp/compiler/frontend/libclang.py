"""Loads libclang, and calls what its Python bindings lack or make slow."""

import ctypes
from functools import cache
from typing import Any

from clang import cindex

from itercomp.core.errors import CannotTune, Reason


def new_index() -> Any:
    """Where libclang has no wheel, pip installs its bindings without the library."""
    try:
        exported("clang_getCursorBinaryOperatorKind")  # which an older library lacks
        return cindex.Index.create()
    except (cindex.LibclangError, OSError, AttributeError):
        text = "reading C needs the native library of libclang 18, which is missing here"
        remedy = "install LLVM 18's libclang, and set LIBCLANG_LIBRARY_PATH to its folder"
        raise CannotTune(Reason("no-libclang", text, remedy=remedy)) from None


def offset_of(location: Any) -> int:
    """The bindings would look up its file, line and column too, for thousands of declarations."""
    offset = ctypes.c_uint()
    cindex.conf.lib.clang_getInstantiationLocation(location, None, None, None, ctypes.byref(offset))
    return offset.value


def message_of(diagnostic: Any) -> str:
    try:
        return str(diagnostic.spelling)
    except UnicodeDecodeError:
        return "invalid text"


@cache
def operator_spelling(arity: str, code: int) -> str:
    spelling = exported(f"clang_get{arity}OperatorKindSpelling")(code)
    return str(cindex.conf.lib.clang_getCString(spelling))


@cache
def exported(name: str) -> Any:
    """One that the library exports and its Python bindings lack."""
    handle, number, cursor = ctypes.c_void_p, ctypes.c_int, cindex.Cursor
    function = cindex.conf.lib[name]
    result, argument = {
        "clang_getBinaryOperatorKindSpelling": (cindex._CXString, number),
        "clang_getUnaryOperatorKindSpelling": (cindex._CXString, number),
        "clang_Cursor_getVarDeclInitializer": (cursor, cursor),
        "clang_Cursor_Evaluate": (handle, cursor),
        "clang_EvalResult_getKind": (number, handle),
        "clang_EvalResult_getAsDouble": (ctypes.c_double, handle),
        "clang_EvalResult_getAsLongLong": (ctypes.c_longlong, handle),
        "clang_EvalResult_dispose": (None, handle),
    }.get(name, (number, cursor))
    function.restype, function.argtypes = result, [argument]
    return function
