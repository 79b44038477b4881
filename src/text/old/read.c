// Reading old text: respell it, parse that, map the positions back, and lift what takes more than spelling.
#include "ir/attribute.h"
#include "ir/ident.h"
#include "ir/spell.h"
#include "lift/lift.h"
#include "lift/old_code.h"
#include "text/old/old_text.h"

enum { LEAST_STEPS = 1 << 22, STEPS_PER_BYTE = 64 };

// False if the text is too recent to have old forms.
static bool respell(OldText *old, const Module *module, Arena *arena, bool merges_structs) {
  *old = (OldText){.module = module, .input = module->input, .arena = arena, .out.arena = arena};
  old->steps = ARENA_NEW(arena, Budget, 1);
  *old->steps =
      (Budget){allowance(module_share(module), LEAST_STEPS, STEPS_PER_BYTE),
               "respelling old text may take at most 4,194,304 steps and 64 for each byte" UNLESS_LIFTED};
  if (!old_tokenize(old))
    return false;
  old->merges_structs = merges_structs && old_allows(old, OLD_UP_REFERENCE);
  respell_text(old);
  return true;
}

// A quick answer for the usual large input, which spares it the search for habits.
static bool is_plainly_modern(const Module *module, Arena *arena) {
  Lexer *const lexer = ARENA_NEW(arena, Lexer, 1);
  lexer->module = module;
  lexer->arena = arena;
  return module_clang_release(module) || (module->opaque_pointers && lexer_finds_ptr(lexer));
}

static bool has_habits(const Module *module, Arena *arena) {
  if (is_plainly_modern(module, arena))
    return false;
  OldText undated = {.counts_uses = true};
  find_old_intrinsics(&undated, module);
  find_habits(&undated, module, NULL);
  return old_age(&undated);
}

TextAge text_age(const Module *module, bool was_parsed) {
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  OldText old;
  TextAge age = OLD_UNLIKELY;
  if ((!was_parsed || has_habits(module, arena)) && respell(&old, module, arena, false)) {
    if (was_parsed) { // and so what looked like old syntax is none
      memset(old.first_uses, 0, sizeof old.first_uses);
      find_habits(&old, module, NULL);
    }
    find_old_intrinsics(&old, module);
    age = old_age(&old);
  }
  scratch_close(&scratch);
  return age;
}

// Positions.

static void map_pool(const OldText *old, const NodePool *pool) {
  for (uint32_t i = 0; i < pool->offsets.count; i++)
    pool_node(pool, i)->pos = old_position(old, pool_node(pool, i)->pos);
}

static void map_body(const OldText *old, const Body *body) {
  for (uint32_t i = 0; i < body->insts.count; i++)
    body->insts.items[i].pos = old_position(old, body->insts.items[i].pos);
  for (uint32_t i = 0; i < body->blocks.count; i++)
    body->blocks.items[i].pos = old_position(old, body->blocks.items[i].pos);
  map_pool(old, &body->nodes);
}

static void map_module(const OldText *old, Module *module) {
  module->data_layout_pos = old_position(old, module->data_layout_pos);
  for (uint32_t i = 1; i < module->globals.count; i++) {
    module->globals.items[i].pos = old_position(old, module->globals.items[i].pos);
    if (module->globals.items[i].body)
      map_body(old, module->globals.items[i].body);
  }
  for (uint32_t i = 1; i < module->comdats.count; i++)
    module->comdats.items[i].pos = old_position(old, module->comdats.items[i].pos);
  for (uint32_t i = 0; i < module->named_metadata.count; i++)
    module->named_metadata.items[i].pos = old_position(old, module->named_metadata.items[i].pos);
  for (uint32_t type = 0; type < module->type_positions.capacity; type++) {
    uint32_t *const place = &module->type_positions.values[type];
    *place = old_position(old, *place - 1) + 1;
  }
  map_pool(old, &module->nodes);
}

// Whether the respelt text has another word or sign there than the input.
static bool is_respelt(const OldText *old, Pos pos) {
  const char *const now = old->out.data + pos;
  const char *const before = old->input.data + old_position(old, pos);
  size_t size = 1;
  while (pos + size < old->out.size && char_is(now[size - 1], CHAR_KEYWORD) &&
         char_is(now[size], CHAR_KEYWORD))
    size++;
  return strncmp(now, before, size) != 0;
}

static void map_findings(const OldText *old, const Findings *findings) {
  for (uint32_t i = 0; i < findings->list.count; i++) {
    Finding *const finding = &findings->list.items[i];
    if (finding->rule == RULE_RELEASE && finding->site.pos < old->out.size &&
        is_respelt(old, finding->site.pos))
      finding->releases &= SINCE_BASE;
    finding->replacement = NULL; // it is for the respelt text
    finding->site.pos = old_position(old, finding->site.pos);
    if (finding->note)
      finding->note_site.pos = old_position(old, finding->note_site.pos);
  }
}

// Lifting.

// Up to LLVM 2.9 the attributes of a result could follow the parameters.
static AttrListId lift_result_attrs(const Module *module, AttrListId list) {
  static const AttrKind kinds[] = {ATTR_SIGNEXT, ATTR_ZEROEXT, ATTR_INREG};
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    const AttrList *const sets = attr_list_at(module, list);
    if (!attr_set_has(attrs_in(module, list, SLOT_FUNCTION), kinds[i]))
      continue;
    const AttrSetId result =
        attr_set_with(module, attr_list_slot(sets, SLOT_RESULT), (Attr){.kind = kinds[i]});
    list = attr_list_with(module, list, SLOT_FUNCTION,
                          attr_set_without(module, attr_list_slot(sets, SLOT_FUNCTION), kinds[i]));
    list = attr_list_with(module, list, SLOT_RESULT, result);
  }
  return list;
}

static void lift_body(const OldText *old, const Body *body) {
  for (Inst *inst = body->insts.items; inst < body->insts.items + body->insts.count; inst++) {
    if (opcode_is_call((Opcode)inst->opcode))
      inst->call.attrs = lift_result_attrs(old->module, inst->call.attrs);
    const ValueId last =
        inst->operand_count ? inst_operands(body, inst)[inst->operand_count - 1] : VALUE_NONE;
    const TypeId type = value_type(old->module, body, last);
    const bool can_stand_in =
        inst->opcode == OP_UNREACHABLE || (inst->opcode == OP_ALLOCA && type_is_integer(old->module, type)) ||
        (inst->opcode == OP_CALL && inst->call.argument_count == 1 && inst->type == TY_VOID);
    if (can_stand_in && hash_map_get(&old->stand_ins, inst->pos))
      inst->flags |= FLAG_STAND_IN;
  }
}

static void lift_module(OldText *old, Module *module, Findings *findings) {
  for (uint32_t i = 0; i < module->order.count; i++) {
    Global *const global = global_at(module, module->order.items[i]);
    if (global->flags & GLOBAL_BROKEN) // a damaged body cannot be rewritten
      global_drop_body(global);
  }
  find_old_intrinsics(old, module);
  find_habits(old, module, findings);
  module->origin.was_respelt = true;
  module->origin.forgives_tbaa = old_allows(old, OLD_TBAA_ROOT);
  lift_linker_options(module);
  if (old->drops_debug_info)
    lift_old_debug_info(module, findings);
  if (!old_allows(old, OLD_UNWIND))
    return;
  for (uint32_t i = 0; i < module->order.count; i++) {
    Global *const global = global_at(module, module->order.items[i]);
    if (global->kind == GLOBAL_FUNCTION && old_allows(old, OLD_EXTENSION_ATTRIBUTE))
      global->attrs = lift_result_attrs(module, global->attrs);
    if (global->body)
      lift_body(old, global->body);
  }
  lift_old_code(module, !old_allows(old, OLD_BARE_INVOKE), findings);
}

static void report_losses(const OldText *old, Findings *findings) {
  if (old->drops_debug_info)
    report(findings, RULE_LIFTED, ALL_RELEASES, site_at(token_at(old, old->drops_debug_info)->start),
           OLD_DEBUG_INFO_LOSS);
  if (old->first_lost_local)
    report(findings, RULE_LIFTED, ALL_RELEASES, site_at(token_at(old, old->first_lost_local)->start),
           "a node can no longer hold %S or any other value of a function, so it gets `null` instead",
           source_at(old, old->first_lost_local));
}

bool text_read_old(Module *module, const TextReadOptions *options, bool merges_structs, Findings *findings) {
  Scratch scratch;
  OldText old;
  respell(&old, module, scratch_open(&scratch), merges_structs);
  // Names will be slices of the new text, so it lives as long as the module.
  char *const text = ARENA_NEW(&module->arena, char, old.out.size + INPUT_PADDING);
  copy_bytes(text, old.out.data, old.out.size);
  module->input = (Str){text, old.out.size};
  TextReadOptions as_parsed = *options;
  if ((old.reaches_stand_in || (merges_structs && old.has_stand_in_type)) && !options->release)
    as_parsed.release = releases_oldest(EXCEPT(WITH_TYPED_POINTERS));
  const bool fit = text_read(module, &as_parsed, findings);
  module->input = old.input;
  map_module(&old, module);
  map_findings(&old, findings);
  if (fit)
    lift_module(&old, module, findings);
  report_old_forms(&old, findings);
  report_losses(&old, findings);
  scratch_close(&scratch);
  return fit;
}
