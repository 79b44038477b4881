// Declaring and calling intrinsics as the target spells them.
#include "convert/intrinsics/intrinsics.h"

#include "analysis/funclets.h"
#include "convert/steps.h"
#include "intrinsics/retired.h"

Str target_spelling(const Conversion *conversion, Str base, TypeId type) {
  const Intrinsics found = intrinsic_find(base);
  const Intrinsic *const known = intrinsic_in(&found, conversion->target);
  Buffer full = {.arena = conversion->arena};
  Overloads overloads;
  if (!known || !str_equal(known->name, base))
    return STR("");
  Intrinsic intrinsic = *known;
  intrinsic.releases = ONLY(conversion->target);
  if (intrinsic_match(conversion->module, &intrinsic, type, &overloads))
    intrinsic_mangle(&full, conversion->module, base, &overloads);
  findings_spend(conversion->findings, full.size);
  return buffer_str(&full);
}

Str target_spelling_of_kin(const Conversion *conversion, Str base, TypeId type) {
  Str full = target_spelling(conversion, base, type);
  Buffer other = {.arena = conversion->arena};
  if (!full.size && intrinsic_successor(&other, base))
    full = target_spelling(conversion, buffer_str(&other), type);
  other.size = 0;
  if (!full.size && intrinsic_predecessor(&other, base))
    full = target_spelling(conversion, buffer_str(&other), type);
  return full;
}

// Looking a name up in the table of intrinsics is too slow to do for each call.
GlobalId edit_declare(const CallEdit *edit, Str name, TypeId type) {
  const uint64_t key = (uint64_t)module_intern(edit->module, name) << 32 | type;
  if (!hash_map_get(edit->declared, key)) {
    const Str full = target_spelling_of_kin(edit->conversion, name, type);
    *hash_map_slot(edit->conversion->arena, edit->declared, key) =
        full.size ? convert_declare_intrinsic(edit->conversion, full, type) : GLOBAL_NONE;
  }
  return (GlobalId)hash_map_get(edit->declared, key);
}

TypeId edit_signature(const CallEdit *edit, TypeId result, const ValueId *arguments, uint32_t count) {
  TypeId params[SIGNATURE_PARAM_LIMIT];
  for (uint32_t i = 0; i < count; i++)
    params[i] = edit_type(edit, arguments[i]);
  return type_function(edit->module, result, params, count, false);
}

ValueId edit_call(const CallEdit *edit, const char *name, TypeId result, const ValueId *arguments,
                  uint32_t count) {
  const GlobalId callee = edit_declare(edit, str_of(name), edit_signature(edit, result, arguments, count));
  return callee ? rewrite_call(edit->rewriter, callee, arguments, count) : VALUE_NONE;
}

// The call must be the last instruction that was inserted.
static void append_operands(const CallEdit *edit, ValueId call, Operands operands) {
  ARRAY_APPEND(edit->rewriter->arena, &edit->rewriter->work.operands, operands.items, operands.count);
  rewrite_inst(edit->rewriter, value_index(call))->operand_count += operands.count;
}

static ValueId insert_call(const CallEdit *edit, ValueId callee, TypeId type, const ValueId *arguments,
                           uint32_t count) {
  const Inst call = {.opcode = OP_CALL,
                     .type = type_at(edit->module, type)->element,
                     .element_type = type,
                     .call.argument_count = count};
  const ValueId value = rewrite_insert(edit->rewriter, call, &callee, 1);
  append_operands(edit, value, (Operands){arguments, count});
  return value;
}

// An intrinsic that cannot throw needs no funclet, so the call may have had none. But Windows' code generator
// takes any other call without one for unreachable.
ValueId edit_call_out(CallEdit *edit, GlobalId callee, TypeId type, const ValueId *arguments, uint32_t count,
                      AttrListId attrs) {
  const ValueId value = insert_call(edit, global_value(callee), type, arguments, count);
  Inst *const call = rewrite_inst(edit->rewriter, value_index(value));
  call->call.attrs = attrs;
  call->convention = global_at(edit->module, callee)->convention;
  call->flags = type_is_float(call->type) ? edit->call->flags & FLAGS_FAST : 0;
  append_operands(edit, value, call_bundles(edit->body, edit->call));
  summarise_call(edit->conversion, edit->body->function, callee);
  Operands inputs;
  if (!global_at(edit->module, edit->body->function)->personality ||
      call_find_bundle(edit->module, edit->body, edit->call, BUNDLE_FUNCLET, &inputs))
    return value;
  edit->funclets = edit->funclets ? edit->funclets : find_funclets(edit->body, edit->conversion->arena);
  const ValueId bundle[] = {value_make(VALUE_BUNDLE, module_intern(edit->module, bundle_tag(BUNDLE_FUNCLET))),
                            edit->funclets[body_block_of(edit->body, inst_index(edit->body, edit->call))]};
  append_operands(edit, value, (Operands){bundle, bundle[1] ? 2 : 0});
  return value;
}

ValueId edit_call_asm(const CallEdit *edit, const char *text, const char *constraints,
                      const ValueId *arguments, uint32_t count) {
  const Module *const module = edit->module;
  const TypeId type = edit_signature(edit, edit->call->type, arguments, count);
  const Constant head = {.kind = CONSTANT_ASM,
                         .flags = ASM_SIDE_EFFECT,
                         .type = type_pointer(module, type, 0),
                         .element_type = type};
  const InlineAsm strings = {module_intern(module, str_of(text)), module_intern(module, str_of(constraints))};
  const ValueId call =
      insert_call(edit, constant_make(module, &head, NULL, (Str){(const char *)&strings, sizeof strings}),
                  type, arguments, count);
  const Attr attrs[] = {{.kind = ATTR_NOUNWIND}, {.kind = ATTR_CONVERGENT}};
  const AttrSetId set = attr_set_make(module, attrs, is_for(edit->conversion, ON_GPU) ? 2 : 1);
  rewrite_inst(edit->rewriter, value_index(call))->call.attrs = attr_list_make(module, &set, 1);
  return call;
}

AttrListId edit_function_attributes(const CallEdit *edit) {
  const AttrSetId own = attr_list_slot(attr_list_at(edit->module, edit->call->call.attrs), SLOT_FUNCTION);
  return attr_list_make(edit->module, &own, 1);
}

ValueId edit_integer(const CallEdit *edit, TypeId type, int64_t number) {
  return integer_in_each_lane(edit->module, type, number);
}

ValueId edit_bitcast(const CallEdit *edit, ValueId value, TypeId type) {
  return edit_type(edit, value) == type ? value : rewrite_cast(edit->rewriter, OP_BITCAST, value, type);
}

ValueId edit_resize(const CallEdit *edit, ValueId value, TypeId type, Opcode extension) {
  const uint64_t from = type_primitive_bits(edit->module, edit_type(edit, value));
  const uint64_t to = type_primitive_bits(edit->module, type);
  const Opcode truncation = extension == OP_FPEXT ? OP_FPTRUNC : OP_TRUNC;
  return from == to ? value : rewrite_cast(edit->rewriter, from < to ? extension : truncation, value, type);
}

ValueId edit_recall(const CallEdit *edit, GlobalId callee, const ValueId *arguments, uint32_t count,
                    AttrListId attrs) {
  const ValueId value = rewrite_call(edit->rewriter, callee, arguments, count);
  append_operands(edit, value, call_bundles(edit->body, edit->call));
  Inst *const copy = rewrite_inst(edit->rewriter, value_index(value));
  copy->tail = edit->call->tail;
  copy->call.attrs = attrs;
  if (copy->type != edit->call->type)
    return value;
  copy->flags = edit->call->flags & FLAGS_FAST;
  const Attachments attachments = inst_attachments(edit->body, edit->call);
  for (uint32_t i = 0; i < attachments.count; i++) {
    if (!edit->has_dropped_scopes || attachments.items[i].kind != STR_MD_NOALIAS) // see drop_scope
      rewrite_attach(edit->rewriter, value_index(value), attachments.items[i].kind,
                     attachments.items[i].node);
  }
  return value;
}

bool edit_replace(const CallEdit *edit, ValueId value) {
  if (value)
    rewrite_replace(edit->rewriter, inst_index(edit->body, edit->call), value);
  return value != VALUE_NONE;
}

bool edit_drop(const CallEdit *edit) {
  rewrite_drop(edit->rewriter, inst_index(edit->body, edit->call));
  return true;
}

ValueId edit_make_pair(const CallEdit *edit, ValueId first, ValueId second) {
  const TypeId type = edit->call->type;
  const ValueId half = rewrite_emit(
      edit->rewriter, OP_INSERTVALUE, type,
      (const ValueId[]){constant_poison(edit->module, type), first, value_make(VALUE_LITERAL, 0)}, 3);
  return rewrite_emit(edit->rewriter, OP_INSERTVALUE, type,
                      (const ValueId[]){half, second, value_make(VALUE_LITERAL, 1)}, 3);
}
