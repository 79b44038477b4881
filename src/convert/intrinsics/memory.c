// Intrinsics that fill memory or find it, which the target lacks.
#include "convert/intrinsics/intrinsics.h"

enum { DESTINATION, FILLING, COUNT, IS_VOLATILE, MOST_INLINE_BYTES = 1024 };

// A load or a store, at a multiple of `stride` bytes from where that argument points.
static Inst access_at(const CallEdit *edit, Opcode opcode, TypeId type, uint32_t argument, uint64_t stride) {
  const Attr *const align =
      attr_set_find(attrs_in(edit->module, edit->call->call.attrs, SLOT_FIRST_PARAM + argument), ATTR_ALIGN);
  return (Inst){.opcode = (uint8_t)opcode,
                .flags = constant_is_zero(edit->module, edit->arguments[IS_VOLATILE]) ? 0 : FLAG_VOLATILE,
                .type = type,
                .memory.align = (Align)(lowest_bit(stride | (align ? align->number : 1)) + 1)};
}

static void store(const CallEdit *edit, ValueId value, ValueId address, uint64_t stride) {
  rewrite_insert(edit->rewriter, access_at(edit, OP_STORE, TY_VOID, DESTINATION, stride),
                 (const ValueId[]){value, address}, 2);
}

static ValueId argument_as_pointer_to(const CallEdit *edit, uint32_t argument, TypeId type) {
  const ValueId address = edit->arguments[argument];
  return edit_bitcast(
      edit, address,
      type_pointer(edit->module, type, type_address_space(edit->module, edit_type(edit, address))));
}

// A plain memset or memcpy might call the library, which is what these promise not to do.
bool expand_inline_fill(CallEdit *edit) {
  uint64_t size = 0;
  if (!constant_as_unsigned(edit->module, edit->arguments[COUNT], &size) || size > MOST_INLINE_BYTES)
    return false;
  if (!size)
    return edit_drop(edit);
  if (attr_set_has(
          attrs_in(edit->module, global_at(edit->module, edit->body->function)->attrs, SLOT_FUNCTION),
          ATTR_NOIMPLICITFLOAT))
    return false; // a vector would go through the registers that it must leave alone
  const TypeId type = type_vector(edit->module, TY_I8, (uint32_t)size, false);
  const ValueId address = argument_as_pointer_to(edit, DESTINATION, type);
  if (str_is(edit->stem, "memset.inline")) {
    store(edit, edit_splat(edit, type, edit->arguments[FILLING]), address, 0);
  } else {
    const ValueId source = argument_as_pointer_to(edit, FILLING, type);
    store(edit, rewrite_insert(edit->rewriter, access_at(edit, OP_LOAD, type, FILLING, 0), &source, 1),
          address, 0);
  }
  return edit_drop(edit);
}

bool expand_pattern_memset(CallEdit *edit) {
  Rewriter *const rewriter = edit->rewriter;
  const ValueId *const given = edit->arguments;
  const TypeId type = edit_type(edit, given[COUNT]);
  const uint64_t stride = layout_alloc_size(layout_of(edit->layout, edit_type(edit, given[FILLING])));
  if (!edit->module->opaque_pointers)
    return false;
  const NewLoop loop = rewrite_open_loop(rewriter);
  const ValueId fill = rewrite_new_block(rewriter);
  const ValueId index = rewrite_emit(rewriter, OP_PHI, type, NULL, 0);
  rewrite_emit(rewriter, OP_BR, TY_VOID,
               (const ValueId[]){rewrite_compare(rewriter, ICMP_EQ, index, given[COUNT]), loop.exit, fill},
               3);
  rewrite_at_end(rewriter, fill);
  const Inst step = {.opcode = OP_GETELEMENTPTR,
                     .type = edit_type(edit, given[DESTINATION]),
                     .element_type = type_array(edit->module, TY_I8, stride)};
  const ValueId operands[] = {given[DESTINATION], edit_resize(edit, index, TY_I64, OP_ZEXT)};
  store(edit, given[FILLING], rewrite_insert(rewriter, step, operands, 2), stride);
  const ValueId incoming[] = {edit_integer(edit, type, 0), loop.preheader,
                              rewrite_binary(rewriter, OP_ADD, index, edit_integer(edit, type, 1)), fill};
  rewrite_set_operands(rewriter, value_index(index), incoming, COUNT_OF(incoming));
  rewrite_emit(rewriter, OP_BR, TY_VOID, &loop.head, 1);
  return edit_drop(edit);
}

// A coroutine may be resumed on another thread, and an older optimiser takes the address for a constant.
// It cannot see through assembly.
bool take_thread_local(CallEdit *edit) {
  const Global *const caller = global_at(edit->module, edit->body->function);
  if (!attr_set_has(attrs_in(edit->module, caller->attrs, SLOT_FUNCTION), ATTR_PRESPLITCOROUTINE))
    return edit_replace(edit, edit->arguments[0]);
  return edit_replace(edit, edit_call_asm(edit, "", "=r,0", edit->arguments, 1));
}

// From LLVM 21 on a coroutine reaches its promise in this way until it is split, even in an object for
// ThinLTO. The link of an older release does not expect that. The promise follows the frame's two function
// pointers.
bool find_promise(CallEdit *edit) {
  uint64_t align = 0;
  if (!back_end_leaves(edit->conversion, WITH_LATE_PROMISES) ||
      !constant_as_unsigned(edit->module, edit->arguments[1], &align) || !is_power_of_two(align))
    return false;
  const int64_t offset = (int64_t)round_up(layout_pointer(edit->layout, 0)->bits / 4, align);
  const bool goes_back = !constant_is_zero(edit->module, edit->arguments[2]);
  const Inst step = {.opcode = OP_GETELEMENTPTR, .type = edit->call->type, .element_type = TY_I8};
  const ValueId operands[] = {edit->arguments[0], edit_integer(edit, TY_I64, goes_back ? -offset : offset)};
  return value_is_constant(edit->arguments[2]) &&
         edit_replace(edit, rewrite_insert(edit->rewriter, step, operands, 2));
}
