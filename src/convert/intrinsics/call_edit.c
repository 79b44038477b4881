// Declaring and calling intrinsics as the target spells them.
#include "convert/intrinsics/intrinsics.h"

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

GlobalId edit_declare(const CallEdit *edit, Str name, TypeId type) {
  const Str full = target_spelling_of_kin(edit->conversion, name, type);
  return full.size ? convert_declare_intrinsic(edit->conversion, full, type) : GLOBAL_NONE;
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

ValueId edit_recall(const CallEdit *edit, GlobalId callee, const ValueId *arguments, uint32_t count,
                    AttrListId attrs) {
  const ValueId value = rewrite_call(edit->rewriter, callee, arguments, count);
  Inst *const copy = rewrite_inst(edit->rewriter, value_index(value));
  copy->tail = edit->call->tail;
  copy->call.attrs = attrs;
  if (copy->type != edit->call->type)
    return value;
  copy->flags = edit->call->flags & FLAGS_FAST;
  const Attachments attachments = inst_attachments(edit->body, edit->call);
  for (uint32_t i = 0; i < attachments.count; i++)
    rewrite_attach(edit->rewriter, value_index(value), attachments.items[i].kind, attachments.items[i].node);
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
