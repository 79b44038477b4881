// The serial step of numbering: the module's own uses, then those that the bodies have listed.
#include "bitcode/write/enumerator.h"

typedef struct Merge {
  Enumerator *enumerator;
  const Module *module;
  Arena *arena;
  TypeIdArray type_stack;
  NodeWalk walk;
  DenseMap plans; // GlobalId to index plus one
} Merge;

bool id_table_add(Arena *arena, IdTable *table, uint32_t id) {
  uint32_t *const place = dense_slot(arena, &table->places, id);
  if (*place)
    return false;
  *place = table->ids.count + 1;
  ARRAY_PUSH(arena, &table->ids, id);
  return true;
}

void clear_local_numbers(NumberTables *tables, Arena *arena, U32Array *memory, const Module *module,
                         const Body *body) {
  const uint32_t arguments = body_signature(module, body)->member_count;
  const struct {
    ValueKind kind;
    uint32_t count;
  } sizes[] = {{VALUE_ARGUMENT, arguments},
               {VALUE_INST, body->insts.count},
               {VALUE_BLOCK, body->blocks.count},
               {VALUE_MD_ARGUMENT, arguments},
               {VALUE_MD_INST, body->insts.count},
               {VALUE_MD_BLOCK, body->blocks.count},
               {VALUE_MD_BODY_NODE, body->nodes.offsets.count}};
  uint64_t total = 1;
  for (size_t i = 0; i < COUNT_OF(sizes); i++)
    total += sizes[i].count;
  ARRAY_RESERVE(arena, memory, total);
  uint32_t *next = memset(memory->items, 0, total * sizeof(uint32_t));
  for (size_t i = 0; i < COUNT_OF(sizes); i++) {
    tables->by_kind[sizes[i].kind] = next;
    next += sizes[i].count;
  }
}

// Until the end, a number is only a mark.
static bool mark(uint32_t *number) {
  const bool is_new = !*number;
  *number = 1;
  return is_new;
}

// A type comes after its parts. Only an identified struct may be used before its record, so that is where a
// cycle is cut. Meanwhile a type's number says which part it has got to, counting from 1.
#define TYPE_LISTED UINT32_MAX

static bool is_pending(const Merge *merge, TypeId id) {
  const uint32_t progress = merge->enumerator->type_numbers[id];
  return id && progress != TYPE_LISTED && !(progress && type_at(merge->module, id)->flags & TYPE_IDENTIFIED);
}

// TY_NONE if the type need wait for no more.
static TypeId next_pending_part(const Merge *merge, TypeId id) {
  const Type *const type = type_at(merge->module, id);
  uint32_t *const progress = &merge->enumerator->type_numbers[id];
  for (*progress += !*progress; *progress <= type->member_count + 1; ++*progress) {
    const TypeId part = *progress == 1 ? type->element : type->members[*progress - 2];
    if (is_pending(merge, part))
      return part;
  }
  return TY_NONE;
}

static void use_type(Merge *merge, TypeId id) {
  if (is_pending(merge, id))
    ARRAY_PUSH(merge->arena, &merge->type_stack, id);
  while (merge->type_stack.count) {
    const TypeId top = ARRAY_LAST(&merge->type_stack);
    const TypeId part = next_pending_part(merge, top);
    if (part) {
      ARRAY_PUSH(merge->arena, &merge->type_stack, part);
      continue;
    }
    if (merge->enumerator->type_numbers[top] != TYPE_LISTED)
      ARRAY_PUSH(merge->arena, &merge->enumerator->types, top);
    merge->enumerator->type_numbers[top] = TYPE_LISTED;
    merge->type_stack.count--;
  }
}

static void use_constant(Merge *merge, ValueId value) {
  if (!value || value_kind(value) != VALUE_CONSTANT || !mark(number_slot(&merge->enumerator->numbers, value)))
    return;
  const Constant *const constant = constant_at(merge->module, value);
  use_type(merge, constant->type);
  use_type(merge, constant->element_type);
  for (uint32_t i = 0; i < constant->operand_count; i++)
    use_constant(merge, constant->operands[i]);
  ARRAY_PUSH(merge->arena, &merge->enumerator->constants, value);
}

static void use_string_or_value(void *context, MdId md) {
  Merge *const merge = context;
  Enumerator *const enumerator = merge->enumerator;
  if (!mark(md_number_slot(&enumerator->numbers, md)))
    return;
  if (md_is_string(md)) {
    ARRAY_PUSH(merge->arena, &enumerator->strings, md);
    return;
  }
  use_constant(merge, md_unwrap(md));
  ARRAY_PUSH(merge->arena, &enumerator->metadata, md);
}

static void use_attrs(Merge *merge, AttrListId id) {
  if (!id || !id_table_add(merge->arena, &merge->enumerator->attr_lists, id))
    return;
  const AttrList *const list = attr_list_at(merge->module, id);
  for (uint32_t slot = 0; slot < list->count; slot++) {
    const AttrSet *const set = attr_set_at(merge->module, list->sets[slot]);
    for (uint64_t i = 0; i < set->count && set->attrs[i].kind != ATTR_STRING; i++) {
      if (attr_info[set->attrs[i].kind].form == ATTR_FORM_TYPE)
        use_type(merge, set->attrs[i].type);
    }
  }
}

static void use_optional(Merge *merge, IdTable *table, uint32_t id) {
  if (id)
    id_table_add(merge->arena, table, id);
}

static void use_global(Merge *merge, const Global *global) {
  use_type(merge, global->type);
  use_type(merge, global->value_type);
  use_attrs(merge, global->attrs);
  for (uint32_t i = 0; i < GLOBAL_OPERAND_COUNT; i++)
    use_constant(merge, global->operands[i]);
  use_optional(merge, &merge->enumerator->comdats, global->comdat);
  use_optional(merge, &merge->enumerator->sections, global->section);
  use_optional(merge, &merge->enumerator->collectors, global->gc);
  for (uint32_t i = 0; i < global->attachments.count; i++)
    node_walk_from(&merge->walk, global->attachments.items[i].node);
}

static void use_operand(Merge *merge, ValueId operand) {
  if (value_is_metadata(operand))
    node_walk_from(&merge->walk, operand_as_md(operand));
  else if (value_kind(operand) == VALUE_BUNDLE)
    id_table_add(merge->arena, &merge->enumerator->bundle_tags, value_index(operand));
  else
    use_constant(merge, operand);
}

static void use_block_address(Merge *merge, BlockAddressUser use) {
  const uint32_t place = dense_get(&merge->plans, use.function);
  if (!place)
    return;
  GlobalIdArray *const users = &merge->enumerator->plans.items[place - 1].block_address_users;
  if (!users->count || ARRAY_LAST(users) != use.user)
    ARRAY_PUSH(merge->arena, users, use.user);
}

static void merge_batch(void *context, const Batch *batch) {
  Merge *const merge = context;
  for (uint32_t i = 0; i < batch->types.count; i++)
    use_type(merge, batch->types.items[i]);
  for (uint32_t i = 0; i < batch->attr_lists.count; i++)
    use_attrs(merge, (AttrListId)batch->attr_lists.items[i]);
  for (uint32_t i = 0; i < batch->operands.count; i++)
    use_operand(merge, batch->operands.items[i]);
  for (uint32_t i = 0; i < batch->sync_scopes.count; i++) {
    if (batch->sync_scopes.items[i] != STR_SINGLETHREAD)
      id_table_add(merge->arena, &merge->enumerator->sync_scopes, batch->sync_scopes.items[i]);
  }
}

static void merge_module_uses(void *context) {
  Merge *const merge = context;
  const Enumerator *const enumerator = merge->enumerator;
  for (uint32_t i = 0; i < enumerator->globals.count; i++)
    use_global(merge, global_at(merge->module, enumerator->globals.items[i]));
  for (uint32_t i = 0; i < merge->module->named_metadata.count; i++) {
    const MdIdArray *const nodes = &merge->module->named_metadata.items[i].nodes;
    for (uint32_t j = 0; j < nodes->count; j++)
      node_walk_from(&merge->walk, nodes->items[j]);
  }
}

static void finish_merging(Merge *merge) {
  Enumerator *const enumerator = merge->enumerator;
  for (uint32_t i = 0; i < enumerator->plans.count; i++) {
    const BodyPlan *const plan = &enumerator->plans.items[i];
    *dense_slot(merge->arena, &merge->plans, plan->function) = i + 1;
    enumerator->most_local_metadata = max_u32(enumerator->most_local_metadata, plan->metadata_count);
  }
  for (uint32_t i = 0; i < enumerator->batches.count; i++) {
    const Batch *const batch = &enumerator->batches.items[i];
    for (uint32_t k = 0; k < batch->block_address_uses.count; k++)
      use_block_address(merge, batch->block_address_uses.items[k]);
  }
  ARRAY_RESERVE(merge->arena, &enumerator->metadata, merge->walk.distinct.count + merge->walk.uniqued.count);
  ARRAY_APPEND(merge->arena, &enumerator->metadata, merge->walk.distinct.items, merge->walk.distinct.count);
  ARRAY_APPEND(merge->arena, &enumerator->metadata, merge->walk.uniqued.items, merge->walk.uniqued.count);
}

static void assign_numbers(Enumerator *enumerator) {
  for (uint32_t i = 0; i < enumerator->types.count; i++)
    enumerator->type_numbers[enumerator->types.items[i]] = i;
  for (uint32_t i = 0; i < enumerator->globals.count; i++)
    *number_slot(&enumerator->numbers, global_value(enumerator->globals.items[i])) = i;
  for (uint32_t i = 0; i < enumerator->constants.count; i++)
    *number_slot(&enumerator->numbers, enumerator->constants.items[i]) = enumerator->globals.count + i;
  for (uint32_t i = 0; i < enumerator->strings.count; i++) {
    *md_number_slot(&enumerator->numbers, enumerator->strings.items[i]) = 1 + i;
    enumerator->string_bytes += md_text(enumerator->module, enumerator->strings.items[i]).size;
  }
  for (uint32_t i = 0; i < enumerator->metadata.count; i++)
    *md_number_slot(&enumerator->numbers, enumerator->metadata.items[i]) = 1 + enumerator->strings.count + i;
}

static void list_globals(Enumerator *enumerator) {
  const GlobalIdArray *const order = &enumerator->module->order;
  for (GlobalKind kind = GLOBAL_VARIABLE; kind <= GLOBAL_IFUNC; kind++) {
    for (uint32_t i = 0; i < order->count; i++) {
      if (global_at(enumerator->module, order->items[i])->kind == kind)
        ARRAY_PUSH(enumerator->arena, &enumerator->globals, order->items[i]);
    }
  }
}

static void find_number_slots(Enumerator *enumerator) {
  const Release release = enumerator->module->release;
  for (NodeKind kind = NODE_TUPLE; kind < NODE_KIND_COUNT; kind++) {
    for (const FieldInfo *field = fields_begin(kind); field < fields_end(kind); field++) {
      if (field->form == FORM_WIDE ||
          (field->form == FORM_SIZE && !releases_have(WITH_SIZES_AS_METADATA, release)))
        enumerator->number_slots[kind] |= 1U << field->slot;
    }
  }
}

static void allocate_tables(Enumerator *enumerator) {
  const Module *const module = enumerator->module;
  Arena *const arena = enumerator->arena;
  uint32_t **const tables = enumerator->numbers.by_kind;
  enumerator->type_numbers = ARENA_NEW(arena, uint32_t, type_count(module));
  tables[VALUE_CONSTANT] = ARENA_NEW(arena, uint32_t, constant_count(module));
  tables[VALUE_MD_CONSTANT] = ARENA_NEW(arena, uint32_t, constant_count(module));
  tables[VALUE_GLOBAL] = ARENA_NEW(arena, uint32_t, module->globals.count);
  tables[VALUE_MD_GLOBAL] = ARENA_NEW(arena, uint32_t, module->globals.count);
  tables[VALUE_MD_NODE] = ARENA_NEW(arena, uint32_t, module->nodes.offsets.count);
  tables[VALUE_MD_STRING] = ARENA_NEW(arena, uint32_t, interner_count(&module->tables->strings));
}

void enumerate_module(Enumerator *enumerator, const Module *module, Arena *arena, Crew *crew) {
  *enumerator = (Enumerator){.module = module, .arena = arena};
  allocate_tables(enumerator);
  find_number_slots(enumerator);
  list_globals(enumerator);
  Merge merge = {.enumerator = enumerator, .module = module, .arena = arena};
  Scratch scratch;
  merge.walk = (NodeWalk){.arena = scratch_open(&scratch),
                          .pool = &module->nodes,
                          .kind = VALUE_MD_NODE,
                          .reached = enumerator->numbers.by_kind[VALUE_MD_NODE],
                          .number_slots = enumerator->number_slots,
                          .note_other = use_string_or_value,
                          .context = &merge};
  crew_meanwhile(crew, merge_module_uses, &merge);
  collect_uses(enumerator, crew, merge_batch, &merge);
  finish_merging(&merge);
  scratch_close(&scratch);
  assign_numbers(enumerator);
  order_attachment_kinds(enumerator);
}
