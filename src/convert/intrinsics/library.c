// Intrinsics that the target lacks, as calls of the C library. A code generator sends them there too, and the
// names and the ways of passing arguments are those that it would use.
#include "convert/intrinsics/intrinsics.h"

#include "convert/old/old.h"
#include "convert/steps.h"
#include "support/pattern.h"

#define CONSTRAINED STR("experimental.constrained.")

typedef struct LibraryCall {
  Str stem; // of the function, as for `double`
  bool is_strict;
  TypeId number; // that it works on, which may be wider than the intrinsic's
  TypeId output; // what it gives back through a pointer, if anything
  ValueId slot;  // for that
  GlobalId callee;
  TypeId type;
  AttrListId attrs;
} LibraryCall;

static TypeId c_int(const CallEdit *edit) { return is_for(edit->conversion, ON_16_BITS) ? TY_I16 : TY_I32; }

static bool long_double_is_fp128(const Conversion *conversion) {
  return is_for(conversion, ON_AARCH64 | IF_ELF) || is_for(conversion, ON_X86_64 | IF_ANDROID) ||
         is_for(conversion, ON_MIPS | IF_64_BITS) ||
         is_for(conversion, ON_RISCV | ON_SYSTEMZ | ON_WASM | ON_LOONGARCH | ON_SPARC);
}

// Null if the library has no functions for the type.
static const char *suffix_for(const Conversion *conversion, TypeId number) {
  if (number != TY_FP128)
    return number == TY_FLOAT ? "f" : number == TY_DOUBLE ? "" : "l";
  return long_double_is_fp128(conversion)                     ? "l"
         : is_for(conversion, ON_X86 | ON_POWERPC | IF_GLIBC) ? "f128"
                                                              : NULL;
}

// Microsoft's library has some functions for `float` only as macros, and on 32-bit x86 all of them.
static TypeId type_to_compute_in(const CallEdit *edit, Str stem) {
  const TypeId number = edit_first_element(edit);
  if (number != TY_HALF && number != TY_BFLOAT && number != TY_FLOAT)
    return number;
  const bool lacks_float =
      is_for(edit->conversion, ON_X86_32 | IF_MSVC) ||
      (is_for(edit->conversion, ON_ANY | IF_WINDOWS) && pattern_is("{ldexp,frexp}", stem));
  return lacks_float ? TY_DOUBLE : TY_FLOAT;
}

// Only Linux and the libraries derived from musl have exp10 under that name.
static Str function_stem(const Conversion *conversion, Str stem, TypeId number) {
  if (!str_is(stem, "exp10") || is_for(conversion, ON_WASM | ON_OTHER) ||
      (is_for(conversion, ON_ANY | IF_LINUX) && !is_for(conversion, ON_ANY | IF_ANDROID)))
    return stem;
  return is_for(conversion, ON_ANY | IF_APPLE) && number <= TY_DOUBLE ? STR("__exp10") : STR("pow");
}

// A static function of that name is not the library's, and can have another. An inline copy may itself call
// the intrinsic, and would then call itself.
static GlobalId declare_c_function(Conversion *conversion, Str name, TypeId type, AttrListId attrs) {
  Module *const module = conversion->module;
  const GlobalId holder = module_global_named(module, module_intern(module, name));
  if (holder && global_at(module, holder)->linkage == LINKAGE_AVAILABLE_EXTERNALLY)
    return GLOBAL_NONE;
  if (holder && global_is_local(global_at(module, holder)))
    convert_name_freely(conversion, holder, name);
  const GlobalId id = module_declare_function(module, name, type, attrs);
  return module->opaque_pointers || global_at(module, id)->value_type == type ? id : GLOBAL_NONE;
}

// These machines want an `int` extended to a whole register.
static AttrListId attributes_of(const CallEdit *edit, const LibraryCall *call) {
  const Attr of_function[] = {{.kind = ATTR_NOUNWIND}, {.kind = ATTR_STRICTFP}};
  AttrSetId sets[SLOT_FIRST_PARAM + 2] = {attr_set_make(edit->module, of_function, call->is_strict ? 2 : 1)};
  if (str_is(call->stem, "ldexp") && is_for(edit->conversion, ON_RISCV | ON_POWERPC | ON_SYSTEMZ | ON_MIPS |
                                                                  ON_SPARC | ON_LOONGARCH | IF_64_BITS))
    sets[SLOT_FIRST_PARAM + 1] = attr_set_make(edit->module, &(Attr){.kind = ATTR_SIGNEXT}, 1);
  return attr_list_make(edit->module, sets, COUNT_OF(sets));
}

static bool plan_call(CallEdit *edit, LibraryCall *call) {
  Conversion *const conversion = edit->conversion;
  call->stem = edit->stem;
  const bool is_constrained = str_consume(&call->stem, CONSTRAINED);
  call->is_strict =
      is_constrained ||
      attr_set_has(attrs_in(edit->module, edit->call->call.attrs, SLOT_FUNCTION), ATTR_STRICTFP);
  call->number = type_to_compute_in(edit, call->stem);
  call->stem = function_stem(conversion, call->stem, call->number);
  call->output = str_is(call->stem, "frexp")  ? c_int(edit)
                 : str_is(call->stem, "modf") ? call->number
                                              : TY_NONE;
  const char *const suffix = suffix_for(conversion, call->number);
  // Widening a number in a strict function would take intrinsics of its own.
  if (!suffix || !has_lanes(edit) || is_for(conversion, ON_GPU) ||
      (call->output && edit->layout->alloca_space) ||
      (is_constrained && call->number != edit_first_element(edit)))
    return false;
  const TypeId params[] = {call->number, call->output ? type_pointer(edit->module, call->output, 0)
                                         : str_is(call->stem, "ldexp") ? c_int(edit)
                                                                       : call->number};
  const bool takes_two = call->output || pattern_is("{ldexp,atan2,pow}", call->stem);
  call->type = type_function(edit->module, call->number, params, takes_two ? 2 : 1, false);
  call->attrs = attributes_of(edit, call);
  Buffer name = {.arena = conversion->arena};
  put_str(&name, call->stem);
  put_text(&name, suffix);
  call->callee = declare_c_function(conversion, buffer_str(&name), call->type, call->attrs);
  return call->callee;
}

static Align output_align(const CallEdit *edit, const LibraryCall *call) {
  return align_of_bytes(layout_of(edit->layout, call->output).abi_align);
}

static ValueId allocate_output(const CallEdit *edit, const LibraryCall *call) {
  const Inst alloca = {.opcode = OP_ALLOCA,
                       .type = type_pointer(edit->module, call->output, 0),
                       .element_type = call->output,
                       .memory.align = output_align(edit, call)};
  rewrite_at_entry(edit->rewriter);
  const ValueId slot =
      rewrite_insert(edit->rewriter, alloca, (const ValueId[]){constant_int(edit->module, TY_I32, 1)}, 1);
  rewrite_before(edit->rewriter, inst_index(edit->body, edit->call));
  return slot;
}

// An exponent that no `int` holds gives the same as the nearest that one does.
static ValueId exponent_as_int(const CallEdit *edit, ValueId exponent) {
  const TypeId type = edit_type(edit, exponent);
  const uint64_t bits = type_primitive_bits(edit->module, c_int(edit));
  if (type_primitive_bits(edit->module, type) > bits) {
    const int64_t most = (int64_t)low_bits((uint32_t)bits - 1);
    exponent = edit_clamp(edit, exponent, -most, most);
  }
  return edit_resize(edit, exponent, c_int(edit), OP_SEXT);
}

static LaneResults call_for_lane(CallEdit *edit, const ValueId *given, void *context) {
  const LibraryCall *const call = context;
  const TypeId number = edit_type(edit, given[0]);
  ValueId arguments[] = {edit_resize(edit, given[0], call->number, OP_FPEXT), call->slot};
  if (str_is(call->stem, "ldexp")) {
    arguments[1] = exponent_as_int(edit, given[1]);
  } else if (str_is(call->stem, "atan2")) {
    arguments[1] = edit_resize(edit, given[1], call->number, OP_FPEXT);
  } else if (str_is(call->stem, "pow")) {
    arguments[1] = arguments[0];
    arguments[0] = rewrite_cast(edit->rewriter, OP_SITOFP, edit_integer(edit, TY_I32, 10), call->number);
  }
  const ValueId result = edit_call_out(edit, call->callee, call->type, arguments,
                                       type_at(edit->module, call->type)->member_count, call->attrs);
  LaneResults results = {edit_resize(edit, result, number, OP_FPEXT), VALUE_NONE};
  if (!call->output)
    return results;
  const Inst load = {.opcode = OP_LOAD, .type = call->output, .memory.align = output_align(edit, call)};
  const TypeId second = type_scalar(edit->module, type_element_at(edit->module, edit->call->type, 1));
  results.second = edit_resize(edit, rewrite_insert(edit->rewriter, load, &call->slot, 1), second,
                               type_is_float(second) ? OP_FPEXT : OP_SEXT);
  return results;
}

bool call_c_function(CallEdit *edit) {
  LibraryCall call = {0};
  if (!plan_call(edit, &call))
    return false;
  call.slot = call.output ? allocate_output(edit, &call) : VALUE_NONE;
  return work_by_lane(edit, pattern_is("{ldexp,atan2}", call.stem) ? 2 : 1, call_for_lane, &call);
}

// Each rounds to a whole number first, so that the cast is exact.
bool round_to_integer(CallEdit *edit) {
  const char *const name = str_ends_with(edit->stem, STR("round")) ? "llvm.round" : "llvm.rint";
  const ValueId whole = edit_call(edit, name, edit_type(edit, edit->arguments[0]), edit->arguments, 1);
  if (!whole)
    return false;
  // A number that is out of range gives some integer, and not poison.
  const ValueId cast = rewrite_cast(edit->rewriter, OP_FPTOSI, whole, edit->call->type);
  return edit_replace(edit,
                      hide_value(edit->conversion, edit->layout, inst_index(edit->body, edit->call), cast));
}

// LLVM 7 knows these functions by their names.
bool call_objc_runtime(CallEdit *edit) {
  Buffer name = {.arena = edit->conversion->arena};
  for (size_t i = 0; i < edit->stem.size; i++)
    put_char(&name, edit->stem.data[i] == '.' ? '_' : edit->stem.data[i]);
  const TypeId type = edit->call->element_type;
  const GlobalId callee = declare_c_function(edit->conversion, buffer_str(&name), type, ATTR_LIST_EMPTY);
  if (!callee || global_at(edit->module, callee)->value_type != type)
    return false;
  summarise_call(edit->conversion, edit->body->function, callee);
  return edit_replace(edit, edit_recall(edit, callee, edit->arguments, edit->count, edit->call->call.attrs));
}
