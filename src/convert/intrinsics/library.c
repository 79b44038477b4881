// Intrinsics that the target lacks, as calls of the C library. A code generator sends them there too.
#include "convert/intrinsics/intrinsics.h"

// GLOBAL_NONE if C has no such function for the type, or the module uses its name for something else.
static GlobalId declare_c_function(const CallEdit *edit, TypeId type) {
  const TypeId number = edit_first_element(edit);
  if (!type || (number != TY_FLOAT && number != TY_DOUBLE && number != TY_X86_FP80 && number != TY_PPC_FP128))
    return GLOBAL_NONE;
  Buffer name = {.arena = edit->conversion->arena};
  put_str(&name, edit->stem);
  put_text(&name, number == TY_DOUBLE ? "" : number == TY_FLOAT ? "f" : "l");
  const GlobalId id =
      module_declare_function(edit->conversion->module, buffer_str(&name), type, ATTR_LIST_EMPTY);
  const Global *const function = global_at(edit->module, id);
  return function->kind == GLOBAL_FUNCTION && function->value_type == type && !global_is_local(function)
             ? id
             : GLOBAL_NONE;
}

static bool call_c_function(CallEdit *edit) {
  if (str_is(edit->stem, "ldexp") && type_scalar(edit->module, edit_type(edit, edit->arguments[1])) != TY_I32)
    return false;
  return call_by_lane(edit, declare_c_function(edit, lane_signature(edit)));
}

// In C the second result comes back through a pointer.
static bool call_c_function_with_output(CallEdit *edit) {
  const Module *const module = edit->module;
  const TypeId number = edit_type(edit, edit->arguments[0]);
  const TypeId output = type_element_at(module, edit->call->type, 1);
  const TypeId pointer = type_pointer(module, output, 0);
  if (!type_is_float(number) || output != (str_is(edit->stem, "frexp") ? TY_I32 : number) ||
      edit->layout->alloca_space)
    return false;
  const GlobalId callee =
      declare_c_function(edit, type_function(module, number, (const TypeId[]){number, pointer}, 2, false));
  if (!callee)
    return false;
  const Align align = align_of_bytes(layout_of(edit->layout, output).abi_align);
  rewrite_before(edit->rewriter, 0);
  const ValueId slot = rewrite_insert(
      edit->rewriter,
      (Inst){.opcode = OP_ALLOCA, .type = pointer, .element_type = output, .memory.align = align},
      (const ValueId[]){constant_int(module, TY_I32, 1)}, 1);
  rewrite_before(edit->rewriter, inst_index(edit->body, edit->call));
  const ValueId first = rewrite_call(edit->rewriter, callee, (const ValueId[]){edit->arguments[0], slot}, 2);
  const ValueId second = rewrite_insert(
      edit->rewriter, (Inst){.opcode = OP_LOAD, .type = output, .memory.align = align}, &slot, 1);
  return edit_replace(edit, edit_make_pair(edit, first, second));
}

const CallChange library_calls[] = {
    {"ldexp", UNTIL(16), call_c_function},
    {"exp10", UNTIL(17), call_c_function},
    {"{tan,asin,acos,atan,sinh,cosh,tanh}", UNTIL(18), call_c_function},
    {"atan2", UNTIL(19), call_c_function},
    {"frexp", UNTIL(16), call_c_function_with_output},
    {"modf", UNTIL(20), call_c_function_with_output},
    {0},
};
