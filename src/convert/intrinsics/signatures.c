// Intrinsics whose parameters or rules differ between releases.
#include "analysis/pointer_base.h"
#include "convert/intrinsics/intrinsics.h"
#include "support/pattern.h"

enum { MOST_ARGUMENTS = 5 };

// The arguments of a call being rebuilt, with their attributes.
typedef struct NewCall {
  TypeId result;
  uint32_t count;
  ValueId arguments[MOST_ARGUMENTS];
  AttrSetId attrs[SLOT_FIRST_PARAM + MOST_ARGUMENTS];
} NewCall;

static NewCall copy_call(const CallEdit *edit) {
  NewCall call = {.result = edit->call->type, .count = edit->count};
  copy_bytes(call.arguments, edit->arguments, edit->count * sizeof(ValueId));
  for (uint32_t slot = 0; slot < SLOT_FIRST_PARAM + edit->count; slot++)
    call.attrs[slot] = attr_list_slot(attr_list_at(edit->module, edit->call->call.attrs), slot);
  return call;
}

static void insert_argument(NewCall *call, uint32_t index, ValueId value) {
  for (uint32_t i = call->count++; i > index; i--) {
    call->arguments[i] = call->arguments[i - 1];
    call->attrs[SLOT_FIRST_PARAM + i] = call->attrs[SLOT_FIRST_PARAM + i - 1];
  }
  call->arguments[index] = value;
  call->attrs[SLOT_FIRST_PARAM + index] = ATTR_SET_EMPTY;
}

static void remove_argument(NewCall *call, uint32_t index) {
  for (call->count--; index < call->count && index + 1 < MOST_ARGUMENTS; index++) {
    call->arguments[index] = call->arguments[index + 1];
    call->attrs[SLOT_FIRST_PARAM + index] = call->attrs[SLOT_FIRST_PARAM + index + 1];
  }
}

// VALUE_NONE if the target has no such intrinsic.
static ValueId emit_as(const CallEdit *edit, Str stem, const NewCall *call) {
  Buffer name = {.arena = edit->conversion->arena};
  put_text(&name, "llvm.");
  put_str(&name, stem);
  const GlobalId callee =
      edit_declare(edit, buffer_str(&name), edit_signature(edit, call->result, call->arguments, call->count));
  const AttrListId attrs = attr_list_make(edit->module, call->attrs, SLOT_FIRST_PARAM + call->count);
  return callee ? edit_recall(edit, callee, call->arguments, call->count, attrs) : VALUE_NONE;
}

static bool replace_call(const CallEdit *edit, const NewCall *call) {
  return edit_replace(edit, emit_as(edit, edit->stem, call));
}

static bool drop_hint(const CallEdit *edit, const char *what) {
  convert_drop(edit->conversion, what, NULL);
  return edit_drop(edit);
}

// Lifetimes. From LLVM 22 on they have no size, and belong to an alloca itself.

static const Inst *alloca_behind(const CallEdit *edit, ValueId pointer) {
  const Inst *const origin = value_inst(edit->body, strip_casts(edit->module, edit->body, pointer));
  return origin && origin->opcode == OP_ALLOCA ? origin : NULL;
}

// -1 stands for a size that is not constant.
static int64_t allocated_bytes(const CallEdit *edit, const Inst *alloca) {
  const TypeLayout layout = layout_of(edit->layout, alloca->element_type);
  uint64_t count;
  int64_t bytes;
  const bool is_known = layout.sized && !layout.scalable &&
                        constant_as_unsigned(edit->module, inst_operands(edit->body, alloca)[0], &count) &&
                        !__builtin_mul_overflow(count, layout_alloc_size(layout), &bytes);
  return is_known ? bytes : -1;
}

static bool ends_only_a_part(const CallEdit *edit, const Inst *alloca) {
  const int64_t whole = allocated_bytes(edit, alloca);
  uint64_t size = 0;
  return str_ends_with(edit->stem, STR(".end")) &&
         constant_as_unsigned(edit->module, edit->arguments[0], &size) && whole >= 0 &&
         size < (uint64_t)whole;
}

bool marks_unclear_lifetime(const Module *module, const Body *body, const Inst *call) {
  if (call->call.argument_count < 2)
    return false;
  const Inst *const origin = value_inst(body, strip_casts(module, body, call_arguments(body, call)[1]));
  return origin && (origin->opcode == OP_SELECT || origin->opcode == OP_PHI);
}

// Without a start that has to go, the markers that stay might leave an alloca dead where it is used.
bool remove_lifetime_size(CallEdit *edit) {
  if (edit->has_unclear_lifetimes)
    return drop_hint(edit, "the lifetime markers of a function that has one on a `select` or `phi`");
  const Inst *const alloca = alloca_behind(edit, edit->arguments[1]);
  if (!alloca)
    return drop_hint(edit, "a lifetime marker of something other than an alloca");
  if (ends_only_a_part(edit, alloca))
    return drop_hint(edit, "the end of the lifetime of a part of an alloca");
  NewCall call = copy_call(edit);
  remove_argument(&call, 0);
  call.arguments[0] = inst_value(edit->body, alloca);
  return replace_call(edit, &call);
}

bool declare_sized_lifetime(const CallEdit *edit, Str name, const Type *unsized) {
  const TypeId params[] = {TY_I64, unsized->members[0]};
  return edit_declare(edit, name,
                      type_function(edit->module, unsized->element, params, COUNT_OF(params), false));
}

bool add_lifetime_size(CallEdit *edit) {
  const Inst *const alloca = alloca_behind(edit, edit->arguments[0]);
  if (!alloca)
    return drop_hint(edit, "a lifetime marker of something other than an alloca");
  NewCall call = copy_call(edit);
  insert_argument(&call, 0, constant_int(edit->module, TY_I64, allocated_bytes(edit, alloca)));
  return replace_call(edit, &call);
}

// Masked accesses. From LLVM 22 on the alignment is an attribute of the pointer, not the argument after it.

static uint32_t masked_pointer(const CallEdit *edit) { return edit->call->type == TY_VOID; }

bool move_alignment_to_attribute(CallEdit *edit) {
  const uint32_t pointer = masked_pointer(edit);
  const TypeId data = pointer ? edit_type(edit, edit->arguments[0]) : edit->call->type;
  uint64_t align;
  if (!constant_as_unsigned(edit->module, edit->arguments[pointer + 1], &align) ||
      (align && !is_power_of_two(align)))
    return false;
  if (!align)
    align = layout_of(edit->layout, type_scalar(edit->module, data)).abi_align;
  NewCall call = copy_call(edit);
  AttrSetId *const attrs = &call.attrs[SLOT_FIRST_PARAM + pointer];
  *attrs = attr_set_with(edit->module, *attrs, (Attr){.kind = ATTR_ALIGN, .number = align});
  remove_argument(&call, pointer + 1);
  return replace_call(edit, &call);
}

bool move_alignment_to_argument(CallEdit *edit) {
  const uint32_t pointer = masked_pointer(edit);
  NewCall call = copy_call(edit);
  AttrSetId *const attrs = &call.attrs[SLOT_FIRST_PARAM + pointer];
  const Attr *const align = attr_set_find(attr_set_at(edit->module, *attrs), ATTR_ALIGN);
  const uint64_t bytes = align ? min_u64(align->number, 1U << 31) : 1;
  *attrs = attr_set_without(edit->module, *attrs, ATTR_ALIGN);
  insert_argument(&call, pointer + 1, constant_int(edit->module, TY_I32, (int64_t)bytes));
  return replace_call(edit, &call);
}

// Splices. From LLVM 22 on the direction is in the name, not in the sign of the offset.

bool name_splice_direction(CallEdit *edit) {
  int64_t offset;
  if (!constant_as_signed(edit->module, edit->arguments[2], &offset))
    return false;
  NewCall call = copy_call(edit);
  call.arguments[2] = constant_int(edit->module, TY_I32, offset < 0 ? -offset : offset);
  return edit_replace(
      edit, emit_as(edit, offset < 0 ? STR("vector.splice.right") : STR("vector.splice.left"), &call));
}

bool sign_splice_offset(CallEdit *edit) {
  const bool is_right = str_ends_with(edit->stem, STR("right"));
  uint64_t offset;
  if (!constant_as_unsigned(edit->module, edit->arguments[2], &offset))
    return false;
  if (is_right && !offset)
    return edit_replace(edit, edit->arguments[1]);
  NewCall call = copy_call(edit);
  call.arguments[2] = constant_int(edit->module, TY_I32, is_right ? -(int64_t)offset : (int64_t)offset);
  return edit_replace(edit, emit_as(edit, STR("vector.splice"), &call));
}

// Coroutines. Up to LLVM 21 llvm.coro.end answers whether it runs in a resumed part; later there is an
// intrinsic for the opposite question. From 18 on it takes a token for the coroutine's results.

static ValueId negate(const CallEdit *edit, ValueId condition) {
  return rewrite_binary(edit->rewriter, OP_XOR, condition, constant_int(edit->module, TY_I1, 1));
}

bool reshape_coroutine_end(CallEdit *edit) {
  NewCall call = copy_call(edit);
  const ValueId no_results = constant_zero(edit->module, TY_TOKEN);
  if (call.count == 2 && target_in(edit->conversion, WITH_COROUTINE_RESULTS))
    insert_argument(&call, 2, no_results);
  if (call.count == 3 && !target_in(edit->conversion, WITH_COROUTINE_RESULTS) &&
      call.arguments[2] == no_results)
    remove_argument(&call, 2);
  call.result = target_in(edit->conversion, WITH_RAMP_TEST) ? TY_VOID : TY_I1;
  call.attrs[SLOT_RESULT] = ATTR_SET_EMPTY;
  const ValueId end = emit_as(edit, edit->stem, &call);
  if (!end)
    return false;
  edit->last_coroutine_end = inst_value(edit->body, edit->call);
  edit->last_coroutine_end_result = end;
  if (call.result == edit->call->type)
    return edit_replace(edit, end);
  if (call.result == TY_I1)
    return edit_drop(edit);
  const ValueId in_ramp = edit_call(edit, "llvm.coro.is_in_ramp", TY_I1, NULL, 0);
  return in_ramp && edit_replace(edit, negate(edit, in_ramp));
}

bool ask_coroutine_end(CallEdit *edit) {
  const Body *const body = edit->body;
  return edit->last_coroutine_end &&
         body_block_of(body, value_index(edit->last_coroutine_end)) ==
             body_block_of(body, inst_index(body, edit->call)) &&
         edit_replace(edit, negate(edit, edit->last_coroutine_end_result));
}

// The last argument is a function that takes the others. It must not be inlined before the coroutine is
// split.
static void call_wrapper(const CallEdit *edit, TypeId result) {
  const Module *const module = edit->module;
  Rewriter *const rewriter = edit->rewriter;
  const uint32_t index = inst_index(edit->body, edit->call);
  ValueIdArray operands = {0};
  ARRAY_PUSH(edit->conversion->arena, &operands, edit->arguments[2]);
  ARRAY_APPEND(edit->conversion->arena, &operands, edit->arguments, 2U);
  ARRAY_APPEND(edit->conversion->arena, &operands, edit->arguments + 3, edit->call->operand_count - 4);
  rewrite_set_operands(rewriter, index, operands.items, operands.count);
  const AttrSetId noinline = attr_set_with(module, ATTR_SET_EMPTY, (Attr){.kind = ATTR_NOINLINE});
  Inst *const call = rewrite_inst(rewriter, index);
  call->type = result;
  call->element_type = edit_signature(edit, result, edit->arguments, 2);
  call->call.argument_count = 2;
  call->call.attrs = attr_list_make(module, &noinline, 1);
}

bool call_suspend_wrapper(CallEdit *edit) {
  if (edit->module->opaque_pointers)
    call_wrapper(edit, edit->call->type);
  return edit->module->opaque_pointers;
}

// The wrapper gives the coroutine to go on with. LLVM makes a tail call of its resumption, if the suspension
// comes next.
bool resume_next_coroutine(CallEdit *edit) {
  Rewriter *const rewriter = edit->rewriter;
  const uint32_t index = inst_index(edit->body, edit->call);
  if (!edit->module->opaque_pointers)
    return false;
  call_wrapper(edit, TY_PTR);
  if (edit->call->opcode == OP_INVOKE)
    rewrite_before(rewriter, rewrite_last(rewriter, rewrite_split_edge(rewriter, index, 3)));
  else
    rewrite_after(rewriter, index);
  return edit_call(edit, "llvm.coro.resume", TY_VOID, (const ValueId[]){inst_value(edit->body, edit->call)},
                   1);
}

// Others.

bool refuse_mask_beyond_index(const CallEdit *edit) {
  const LayoutSpec *const pointer =
      layout_pointer(edit->layout, type_address_space(edit->module, edit->call->type));
  if (releases_have(WITH_INDEX_WIDE_MASKS, edit->conversion->source) || pointer->bits <= pointer->index_bits)
    return false;
  uint64_t mask = 0;
  if (pointer->bits <= 64 && constant_as_unsigned(edit->module, edit->arguments[1], &mask) &&
      !(~mask & low_bits(pointer->bits) & ~low_bits(pointer->index_bits)))
    return false;
  convert_refuse(edit->conversion, BETWEEN(10, 17),
                 "a `llvm.ptrmask` that may clear bits beyond the pointer's index");
  return true;
}

// From LLVM 18 on the mask must be as wide as the pointer's index. Before, it was extended or cut to fit.
bool fit_pointer_mask(CallEdit *edit) {
  const Module *const module = edit->module;
  const TypeId given = edit_type(edit, edit->arguments[1]);
  if (!type_is_pointer(module, edit->call->type) || !type_is_integer(module, given))
    return false;
  if (refuse_mask_beyond_index(edit))
    return true;
  const uint32_t bits =
      layout_pointer(edit->layout, type_address_space(module, edit->call->type))->index_bits;
  if (!bits || bits == type_at(module, given)->size)
    return false;
  NewCall call = copy_call(edit);
  call.arguments[1] = rewrite_cast(edit->rewriter, bits < type_at(module, given)->size ? OP_TRUNC : OP_ZEXT,
                                   call.arguments[1], type_integer(module, bits));
  call.attrs[SLOT_FIRST_PARAM + 1] = ATTR_SET_EMPTY;
  return replace_call(edit, &call);
}

// From LLVM 18 on the bits of a pointer beyond its index are left alone. Before, the mask cleared them.
bool widen_pointer_mask(CallEdit *edit) {
  const Module *const module = edit->module;
  const TypeId given = edit_type(edit, edit->arguments[1]);
  const uint32_t bits = layout_pointer(edit->layout, type_address_space(module, edit->call->type))->bits;
  if (!back_end_leaves(edit->conversion, WITH_INDEX_WIDE_MASKS) || !type_is_integer(module, given) ||
      bits <= type_at(module, given)->size)
    return false;
  const TypeId type = type_integer(module, bits);
  const ValueId cleared =
      rewrite_binary(edit->rewriter, OP_XOR, edit->arguments[1], edit_integer(edit, given, -1));
  NewCall call = copy_call(edit);
  call.arguments[1] = rewrite_binary(edit->rewriter, OP_XOR, edit_resize(edit, cleared, type, OP_ZEXT),
                                     edit_integer(edit, type, -1));
  call.attrs[SLOT_FIRST_PARAM + 1] = ATTR_SET_EMPTY;
  return replace_call(edit, &call);
}

// From LLVM 19 on it takes nothing but the global itself, and any other pointer is already an address.
bool skip_needless_thread_local(CallEdit *edit) {
  const GlobalId global = value_global(edit->arguments[0]);
  return !(global && global_at(edit->module, global)->tls_model) && edit_replace(edit, edit->arguments[0]);
}

// Without it, the size is not worked out at run time, which LLVM is free not to do.
bool remove_dynamic_size(CallEdit *edit) {
  NewCall call = copy_call(edit);
  remove_argument(&call, 3);
  return replace_call(edit, &call);
}

bool remove_annotation_arguments(CallEdit *edit) {
  if (!constant_is_zero(edit->module, edit->arguments[4]))
    return false;
  NewCall call = copy_call(edit);
  remove_argument(&call, 4);
  return replace_call(edit, &call);
}

// LLVM itself gives up on a location with an offset.
bool remove_debug_offset(CallEdit *edit) {
  if (!constant_is_zero(edit->module, edit->arguments[1]))
    return drop_hint(edit, "a llvm.dbg.value with an offset");
  const ValueId arguments[] = {edit->arguments[0], edit->arguments[2], edit->arguments[3]};
  return edit_replace(edit, edit_call(edit, "llvm.dbg.value", TY_VOID, arguments, COUNT_OF(arguments)));
}

// The assumptions that every release takes in this form.
static bool is_lasting_assumption(const CallEdit *edit, StrId tag, Operands inputs) {
  const Str name = module_string(edit->module, tag);
  if (!target_in(edit->conversion, SINCE(13)))
    return target_in(edit->conversion, WITH_ASSUME_BUNDLES) && str_is(name, "nonnull");
  if (str_is(name, "separate_storage"))
    return target_in(edit->conversion, WITH_SEPARATE_STORAGE);
  if (str_is(name, "dereferenceable"))
    return inputs.count == 2 && type_is_pointer(edit->module, edit_type(edit, inputs.items[0])) &&
           constant_kind(edit->module, inputs.items[1]) == CONSTANT_INT;
  return pattern_is("{align,nonnull,noundef,cold,ignore,dereferenceable_or_null}", name);
}

// From LLVM 22 on an assumption has either a condition or bundles.
bool simplify_assumption(CallEdit *edit) {
  Operands bundles = call_bundles(edit->body, edit->call);
  bool lasting = !bundles.count || !target_in(edit->conversion, WITH_UNCONDITIONAL_ASSUMPTIONS) ||
                 edit->arguments[0] == constant_int(edit->module, TY_I1, 1);
  Operands inputs;
  for (StrId tag; lasting && bundle_take(&bundles, &tag, &inputs);)
    lasting = is_lasting_assumption(edit, tag, inputs);
  if (lasting)
    return false;
  convert_drop(edit->conversion, "the operand bundles of a llvm.assume", NULL);
  return edit_replace(edit, edit_call(edit, "llvm.assume", TY_VOID, edit->arguments, 1));
}
