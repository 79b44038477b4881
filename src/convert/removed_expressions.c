// The constant expressions that a release has removed: each is folded, or becomes instructions.
#include "convert/steps.h"
#include "edit/fold.h"

// For a place where no instruction can stand.
static ValueId fold_or_refuse(Conversion *conversion, Folder *folder, ValueId value, const char *place) {
  const Releases target = ONLY(conversion->target);
  if (!fold_find_lacking(folder, value, target))
    return value;
  value = fold_constant(folder, value);
  const Constant *const lacking = fold_find_lacking(folder, value, target);
  if (lacking) {
    const OpcodeInfo *const info = &opcode_info[lacking->opcode];
    convert_refuse(conversion, info->constant_releases, "the constant `%s` in %s %G", info->keyword, place,
                   conversion->site.global);
    report_note(conversion->findings, site_at(POS_NONE),
                "its value is not known before linking, and no instruction can stand there");
  }
  return value;
}

// Metadata is only a description, so one that cannot be written becomes "no known value".
static MdId fold_metadata(Conversion *conversion, Folder *folder, MdId md) {
  const Releases target = ONLY(conversion->target);
  if (!fold_find_lacking(folder, md_unwrap(md), target))
    return md;
  const ValueId value = fold_constant(folder, md_unwrap(md));
  const Constant *const lacking = fold_find_lacking(folder, value, target);
  if (!lacking)
    return md_wrap(value);
  convert_drop(conversion, "in metadata, the constant", opcode_info[lacking->opcode].keyword);
  return md_wrap(constant_undef(conversion->module, value_type(conversion->module, NULL, value)));
}

static void fold_in_nodes(Conversion *conversion, Folder *folder, const NodePool *pool) {
  for (uint32_t i = 0; i < pool->offsets.count; i++) {
    Node *const node = pool_node(pool, i);
    conversion->site = site_at(node->pos);
    for (uint32_t k = 0; k < node_operand_count(node); k++)
      node->words[k] = fold_metadata(conversion, folder, node_operand(node, k));
  }
}

static void fold_what_remains(Conversion *conversion, Body *body, Inst *inst, void *folder) {
  ValueId *const operands = inst_operands(body, inst);
  for (uint32_t i = 0; i < inst->operand_count; i++) {
    if (value_is_metadata(operands[i]))
      operands[i] = md_as_operand(fold_metadata(conversion, folder, operand_as_md(operands[i])));
    else if (inst->opcode == OP_SWITCH && i) // a case must be a number
      operands[i] = fold_or_refuse(conversion, folder, fold_constant(folder, operands[i]), "a case in");
    else
      operands[i] = fold_or_refuse(conversion, folder, operands[i], "an instruction of");
  }
}

static void expand_in_global(Conversion *conversion, Folder *folder, GlobalId id) {
  Global *const global = global_at(conversion->module, id);
  conversion->site = site_of_global(conversion->module, id);
  static const char *const places[GLOBAL_OPERAND_COUNT] = {"the initialiser of", "the personality of",
                                                           "the prefix of", "the prologue of"};
  for (uint32_t i = 0; i < GLOBAL_OPERAND_COUNT; i++)
    global->operands[i] = fold_or_refuse(conversion, folder, global->operands[i], places[i]);
  if (!global->body)
    return;
  fold_in_nodes(conversion, folder, &global->body->nodes);
  if (fold_body_lacks(folder, global->body, ONLY(conversion->target))) {
    rewrite_begin(&conversion->rewriter, global->body);
    fold_expand_body(folder, &conversion->rewriter, ONLY(conversion->target));
    rewrite_finish(&conversion->rewriter);
  }
}

// LLVM 22 has these two casts, but no longer sees that one undoes the other.
static bool is_no_longer_folded(const Conversion *conversion, const Constant *expression) {
  return expression->opcode == OP_PTRTOINT && target_in(conversion, SINCE(22)) &&
         conversion_goes_up(conversion) &&
         constant_kind(conversion->module, expression->operands[0]) == CONSTANT_EXPR &&
         constant_at(conversion->module, expression->operands[0])->opcode == OP_INTTOPTR;
}

static bool has_removed_expression(const Conversion *conversion) {
  for (uint32_t id = 0; id < constant_count(conversion->module); id++) {
    const Constant *const constant = constant_at(conversion->module, (ValueId)id);
    if (constant->kind == CONSTANT_EXPR &&
        (!target_in(conversion, opcode_info[constant->opcode].constant_releases) ||
         is_no_longer_folded(conversion, constant)))
      return true;
  }
  return false;
}

void expand_removed_expressions(Conversion *conversion) {
  const Module *const module = conversion->module;
  if (!has_removed_expression(conversion))
    return;
  Folder folder = {.module = module, .arena = conversion->arena};
  for (uint32_t i = 0; i < module->order.count; i++)
    expand_in_global(conversion, &folder, module->order.items[i]);
  convert_each_inst(conversion, ANY_OPCODE, fold_what_remains, &folder);
  fold_in_nodes(conversion, &folder, &module->nodes);
}
