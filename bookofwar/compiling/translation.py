"""Translates one function to LLVM's language with numba, taking its types and its callees' from their annotations."""

import ast
import functools
import inspect
import re
from typing import Any, get_args

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.core import cgutils, compiler, funcdesc, lowering, typed_passes, types, untyped_passes
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import NumbaError, TypingError
from numba.core.registry import cpu_target
from numba.core.targetconfig import ConfigStack
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr
from numba.extending import lower_builtin, lower_getattr_generic, models, register_model
from numba.np.arrayobj import populate_array

from bookofwar.compiling.kernel import CompileError
from bookofwar.compiling.loader import ENTRY
from bookofwar.compiling.packing import WORD, offset, width
from bookofwar.compiling.reading import Function, annotations, place, plain, symbol
from bookofwar.compiling.records import Form, dimensions, element_type, form_of, is_named_tuple, parts_of, record_type

_WORD = ir.IntType(8 * WORD)
# The few of numba's thirty passes that this code needs. The rest would double the time.
_PASSES = (
    untyped_passes.ExtractByteCode,
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
)


class Bundle(types.Type):  # type: ignore[misc]
    def __init__(self, cls: type) -> None:
        self.cls = cls
        super().__init__(symbol(cls))


class Record(types.Record):  # type: ignore[misc]
    """Named for its dataclass, where numba's own would spell out every field in each message."""

    def __init__(self, cls: type) -> None:
        layout: Any = record_type(cls)
        fields = []
        for name, hint in parts_of(cls).items():
            kind, start = layout.fields[name]
            if kind.base.names is None:
                part = numba.from_dtype(kind)
            else:
                part = types.NestedArray(type_of(get_args(hint)[0]), kind.shape) if kind.shape else type_of(hint)
            fields.append((name, {"type": part, "offset": start}))
        super().__init__(fields, layout.itemsize, aligned=True)
        self.name = symbol(cls)

    def typeof(self, name: str) -> Any:
        if name not in self.fields:
            raise TypingError(f"compiled code has no field `{name}` in {self.name}")
        return super().typeof(name)

    def can_convert_to(self, context: Any, other: Any) -> None:
        return None


register_model(Bundle)(models.OpaqueModel)
register_model(Record)(models.RecordModel)


@infer_getattr
class _BundleFields(AttributeTemplate):  # type: ignore[misc]
    key = Bundle

    def generic_resolve(self, bundle: Bundle, name: str) -> Any:
        return type_of(parts_of(bundle.cls)[name]) if name in parts_of(bundle.cls) else None


@lower_getattr_generic(Bundle)  # type: ignore[untyped-decorator]
def _bundle_field(context: Any, builder: Any, bundle: Bundle, address: Any, name: str) -> Any:
    return load(context, builder, parts_of(bundle.cls)[name], address, offset(bundle.cls, name))


@functools.cache
def type_of(hint: Any) -> Any:
    match form_of(hint):
        case Form.NUMBER:
            return numba.from_dtype(element_type(hint))
        case Form.RECORD:
            return Record(hint)
        case Form.ARRAY:
            items = element_type(hint)
            kind = numba.from_dtype(items) if items.names is None else type_of(get_args(hint)[0])
            return types.Array(kind, dimensions(hint), "C")
        case Form.TUPLE:
            parts = [type_of(part) for part in parts_of(hint).values()]
            return types.BaseTuple.from_types(parts, hint if is_named_tuple(hint) else None)
        case Form.BUNDLE:
            return Bundle(hint)
    return types.none


def load(context: Any, builder: Any, hint: Any, address: Any, start: int) -> Any:
    """Read a value that `packing` wrote, `start` words from the address."""

    def word(index: int, kind: Any = _WORD) -> Any:
        spot = builder.gep(builder.bitcast(address, _WORD.as_pointer()), [_WORD(start + index)], inbounds=True)
        value = builder.load(builder.bitcast(spot, kind.as_pointer()))
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    kind = type_of(hint)
    if form_of(hint) == Form.TUPLE:
        parts = []
        for part in parts_of(hint).values():
            parts.append(load(context, builder, part, address, start))
            start += width(part)
        return context.make_tuple(builder, kind, parts)
    if form_of(hint) == Form.ARRAY:
        array = context.make_array(kind)(context, builder)
        shape = [word(1 + axis) for axis in range(kind.ndim)]
        strides = [_WORD(element_type(hint).itemsize)]
        for length in reversed(shape[1:]):
            strides.insert(0, builder.mul(strides[0], length))
        populate_array(array, word(0, array.data.type), shape, strides, strides[-1], meminfo=None)
        return array._getvalue()
    return builder.trunc(word(0), ir.IntType(1)) if hint is bool else word(0, context.get_value_type(kind))


def _signature(callee: Any) -> Any:
    parameters, result = annotations(callee)
    return type_of(result)(*map(type_of, parameters.values()))


def _call(context: Any, builder: Any, callee: Any, values: Any) -> tuple[Any, Any]:
    """Its status and its result."""
    signature, convention = _signature(callee), context.call_conv
    kind = convention.get_function_type(signature.return_type, signature.args)
    declared = cgutils.get_or_insert_function(builder.module, kind, symbol(callee))
    return convention.call_function(builder, declared, signature.return_type, signature.args, values)  # type: ignore[no-any-return]


def _fits(given: Any, wanted: Any) -> bool:
    """numba would cut a float down to an int in silence, and Python would not."""
    if isinstance(given, types.Array) and isinstance(wanted, types.Array):
        return bool((given.dtype, given.ndim, given.layout) == (wanted.dtype, wanted.ndim, wanted.layout))
    if isinstance(given, types.Float) and not isinstance(wanted, types.Float):
        return False
    return cpu_target.typing_context.can_convert(given, wanted) is not None


class _Callee:
    """What numba sees in place of one of our functions or named tuples: a signature, and no body."""

    def __init__(self, callee: Any) -> None:
        form = inspect.Signature(
            [
                inspect.Parameter(each.name, each.POSITIONAL_OR_KEYWORD, default=plain(each.default))
                for each in inspect.signature(callee).parameters.values()
            ],
            __validate_parameters__=False,
        )
        signature = _signature(callee).replace(pysig=form)
        wanted = dict(zip(form.parameters, signature.args, strict=True))

        class Typing(AbstractTemplate):  # type: ignore[misc]
            key = callee

            def generic(self, arguments: Any, named: Any) -> Any:
                if is_named_tuple(callee) and form_of(callee) == Form.BUNDLE:
                    raise TypingError(f"compiled code cannot make a {callee.__name__}, which holds more than numbers")
                for name, given in form.bind(*arguments, **named).arguments.items():
                    if not _fits(given, wanted[name]):
                        raise TypingError(f"{callee.__name__} takes {wanted[name]} for `{name}`, not {given}")
                return signature

        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            if is_named_tuple(callee):
                return context.make_tuple(builder, signature.return_type, values)
            status, result = _call(context, builder, callee, values)
            with cgutils.if_unlikely(builder, status.is_error):
                context.call_conv.return_status_propagate(builder, status)
            return result

        lower_builtin(callee, types.VarArg(types.Any))(emit)
        self._numba_type_ = types.Function(Typing)


_callee = functools.cache(_Callee)


def translate(function: Function) -> bytes:
    """Bitcode with one public function, named by its symbol."""
    try:
        with global_compiler_lock:
            module = _lowered(function)
    except Exception as error:
        message = re.sub(r"\x1b\[[0-9;]*m", "", str(error)).strip()
        lines = re.findall(rf'{re.escape(function.original.__code__.co_filename)}(?:", line | \()(\d+)', message)
        line = int(lines[0]) if lines else getattr(getattr(error, "loc", None), "line", None)
        if ours := re.search(r"specific error:\s+TypingError: (.*)", message):
            message = ours[1]
        cause = message if isinstance(error, NumbaError) else f"{type(error).__name__}: {message}"
        raise CompileError(f"{place(function.original, line)}: {cause}") from None
    return bytes(module.as_bitcode())


def _lowered(function: Function) -> Any:
    names = {
        name: _callee(value) if inspect.isfunction(value) or is_named_tuple(value) else value
        for name, value in function.names.items()
    }
    names["__name__"] = function.original.__module__
    exec(compile(ast.Module([function.tree], []), function.original.__code__.co_filename, "exec"), names)
    flags, signature = compiler.Flags(), _signature(function.original)
    flags.error_model, flags.nrt = "numpy", False  # kernels allocate nothing, so they count no references
    library = cpu_target.target_context.codegen().create_library(function.tree.name)
    contexts = cpu_target.typing_context, cpu_target.target_context
    state = compiler.CompilerBase(*contexts, library, signature.args, signature.return_type, flags, {}).state
    state.func_id = compiler.bytecode.FunctionIdentity.from_function(names[function.tree.name])
    with ConfigStack().enter(flags), state.targetctx.push_code_library(library):
        for step in _PASSES:
            step().run_pass(state)
        description = funcdesc.PythonFunctionDescriptor.from_specialized_function(
            state.func_ir, state.typemap, signature.return_type, state.calltypes, None, False, False, ()
        )
        description.mangled_name = symbol(function.original)
        lower = lowering.Lower(state.targetctx, library, description, state.func_ir, metadata=state.metadata)
        lower.lower_normal_function(description)
    module = llvm.parse_assembly(str(lower.module))
    for helper in dict.fromkeys(library._linking_libraries):
        module.link_in(helper._get_module_for_linking(), preserve=True)
    hide_all_but(module, description.mangled_name)
    return module


def hide_all_but(module: Any, name: str) -> None:
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != name:
            value.linkage = "internal"


def doorway(entry: Any) -> bytes:
    """Bitcode for the function that `loader` calls. It unpacks the arguments and calls the entry."""
    context = cpu_target.target_context.subtarget(enable_nrt=False)
    context.refresh()
    module = context.create_module(ENTRY)
    function = ir.Function(module, ir.FunctionType(ir.IntType(32), [_WORD.as_pointer()] * 2), ENTRY)
    builder = ir.IRBuilder(function.append_basic_block())
    parameters, result = annotations(entry)
    values, start = [], 0
    for hint in parameters.values():
        values.append(load(context, builder, hint, function.args[0], start))
        start += width(hint)
    status, answer = _call(context, builder, entry, values)
    if type_of(result) == types.int64:
        builder.store(answer, function.args[1])
    elif type_of(result) != types.none:
        raise CompileError(f"{place(entry)}: a kernel returns an int or None. Other results go in its arrays.")
    builder.ret(builder.zext(status.is_error, ir.IntType(32)))
    return bytes(llvm.parse_assembly(str(module)).as_bitcode())
