#include "ir/body.h"

#include "support/heap.h"

#define FOR_EACH_BODY_ARRAY(X)                                                                               \
  X(insts)                                                                                                   \
  X(operands)                                                                                                \
  X(blocks)                                                                                                  \
  X(argument_names)                                                                                          \
  X(attachments)                                                                                             \
  X(own_attachments)                                                                                         \
  X(nodes.offsets)                                                                                           \
  X(nodes.words)                                                                                             \
  X(use_orders)                                                                                              \
  X(use_places)                                                                                              \
  X(names) /* last, because it alone is not aligned */

// What a rare large function took is given back, for the bodies that follow.
static void *release_if_large(Arena *arena, void *items, uint32_t *capacity, size_t item_size) {
  enum { LARGEST_KEPT = 128 << 10 };
  if (*capacity * item_size <= LARGEST_KEPT)
    return items;
  arena_release(arena, items, *capacity * item_size);
  *capacity = 0;
  return NULL;
}

void body_begin(Body *draft, Arena *arena, GlobalId function) {
#define RELEASE(array)                                                                                       \
  draft->array.items =                                                                                       \
      release_if_large(arena, draft->array.items, &draft->array.capacity, sizeof(*draft->array.items));
  FOR_EACH_BODY_ARRAY(RELEASE)
  draft->arena = arena;
  draft->function = function;
#define CLEAR(array) draft->array.count = 0;
  FOR_EACH_BODY_ARRAY(CLEAR)
  ARRAY_RESERVE(arena, &draft->operands, 1U); // inst_operands must not add to a null pointer
}

static void *pack(char **next, const void *items, size_t size) {
  void *const copy = *next;
  copy_bytes(copy, items, size);
  *next += size;
  return copy;
}

static Census take_census(const Body *body) {
  OpcodeMask opcodes = 0;
  uint32_t locations = 0;
  uint8_t orderings = 0;
  for (const Inst *inst = body->insts.items, *const end = inst + body->insts.count; inst < end; inst++) {
    opcodes |= OPCODE_BIT(inst->opcode);
    locations |= inst->location;
    orderings |= inst->memory.ordering;
  }
  return (Census){opcodes, locations, orderings};
}

void body_install_in(const Module *module, const Body *draft, Arena *arena) {
  size_t size = sizeof(Body) + NAME_PADDING;
#define MEASURE(array) size += draft->array.count * sizeof(*draft->array.items);
  FOR_EACH_BODY_ARRAY(MEASURE)
  const bool in_arena = arena && size < ARENA_LARGE / 4;
  Body *const body = in_arena ? arena_alloc(arena, size) : block_new(guard_heap(), size);
  if (!body)
    guard_no_memory();
  *body = *draft;
  body->arena = NULL;
  body->in_arena = in_arena;
  body->census = take_census(draft);

  char *next = (char *)(body + 1);
#define PACK(array)                                                                                          \
  body->array.items = pack(&next, draft->array.items, draft->array.count * sizeof(*draft->array.items));     \
  body->array.capacity = draft->array.count;
  FOR_EACH_BODY_ARRAY(PACK)
  memset(next, 0, NAME_PADDING);
  Global *const function = global_at(module, body->function);
  global_drop_body(function);
  function->body = body;
}

void body_install(const Module *module, const Body *draft) { body_install_in(module, draft, NULL); }

void body_take_operands(Body *body, const Body *draft, Arena *arena) {
  body->operands.items = arena_copy(arena, draft->operands.items, draft->operands.count * sizeof(ValueId));
  body->operands.count = body->operands.capacity = draft->operands.count;
}

static inline void prefetch_start(const void *items, size_t size) {
  enum { LINE = 64, MOST = 16 << 10 };
  for (size_t at = 0; at < min_u64(size, MOST); at += LINE)
    __builtin_prefetch((const char *)items + at);
}

void body_prefetch(const Body *body) {
  prefetch_start(body->names.items, body->names.count);
  prefetch_start(body->nodes.offsets.items, body->nodes.offsets.count * sizeof(uint32_t));
  prefetch_start(body->nodes.words.items, body->nodes.words.count * sizeof(uint32_t));
}

void global_drop_body(Global *function) {
  if (function->body && !function->body->in_arena)
    block_free(function->body);
  function->body = NULL;
}

LocalName body_add_name(Body *draft, Str text) {
  if (!text.size)
    return NAME_NONE;
  const uint64_t offset = draft->names.count + sizeof(uint32_t);
  if (UNLIKELY(offset + text.size > NAME_RANGE / 2))
    guard_over_limit("the names in one function may take at most 1 GiB");
  ARRAY_RESERVE(draft->arena, &draft->names, sizeof(uint32_t) + text.size);
  store_le(draft->names.items + draft->names.count, text.size, sizeof(uint32_t));
  memcpy(draft->names.items + offset, text.data, text.size);
  draft->names.count = (uint32_t)(offset + text.size);
  return (LocalName)(offset << 1);
}

void body_name_argument(Body *draft, uint32_t index, LocalName name) {
  while (draft->argument_names.count <= index)
    ARRAY_PUSH(draft->arena, &draft->argument_names, NAME_NONE);
  draft->argument_names.items[index] = name;
}

static uint64_t local_key(const Body *body, ValueId value) { return (uint64_t)body->function << 32 | value; }

static void number_locals(Arena *arena, HashMap *known, const Module *module, const Body *body) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < body_signature(module, body)->member_count; i++) {
    if (!name_is_text(argument_name(body, i)))
      *hash_map_slot(arena, known, local_key(body, value_make(VALUE_ARGUMENT, i))) = ++count;
  }
  for (uint32_t b = 0; b < body->blocks.count; b++) {
    const Block *const block = &body->blocks.items[b];
    if (!name_is_text(block->name))
      *hash_map_slot(arena, known, local_key(body, value_make(VALUE_BLOCK, b))) = ++count;
    for (uint32_t i = block->first; i < block->first + block->count; i++) {
      if (body->insts.items[i].type != TY_VOID && !name_is_text(body->insts.items[i].name))
        *hash_map_slot(arena, known, local_key(body, value_make(VALUE_INST, i))) = ++count;
    }
  }
}

uint32_t local_number(Arena *arena, HashMap *known, const Module *module, const Body *body, ValueId value) {
  if (!hash_map_get(known, local_key(body, value)))
    number_locals(arena, known, module, body);
  return hash_map_get(known, local_key(body, value)) - 1;
}

void body_attach(Body *draft, uint32_t inst, StrId kind, MdId node) {
  if (kind == STR_MD_DBG) {
    draft->insts.items[inst].location = node;
    return;
  }
  draft->insts.items[inst].flags |= FLAG_ATTACHED;
  ARRAY_PUSH(draft->arena, &draft->attachments, (Attachment){inst, kind, node});
}

uint32_t body_block_of(const Body *body, uint32_t inst) {
  uint32_t block = 0;
  for (uint32_t count = body->blocks.count; count > 1; count -= count / 2)
    block += body->blocks.items[block + count / 2].first <= inst ? count / 2 : 0;
  return block;
}

Attachments inst_attachments(const Body *body, const Inst *inst) {
  if (!(inst->flags & FLAG_ATTACHED) || !body->attachments.count)
    return (Attachments){0};
  const uint32_t index = inst_index(body, inst);
  const Attachment *const end = body->attachments.items + body->attachments.count;
  Attachments found = {body->attachments.items, 0};
  for (uint32_t count = body->attachments.count; count > 1; count -= count / 2)
    found.items += found.items[count / 2 - 1].inst < index ? count / 2 : 0;
  while (found.items + found.count < end && found.items[found.count].inst == index)
    found.count++;
  return found;
}

Attachments global_attachments(const Global *global) {
  const AttachmentArray *const array = global->body ? &global->body->own_attachments : &global->attachments;
  return (Attachments){array->items, array->count};
}

MdId attachment_of_kind(Attachments attachments, StrId kind) {
  for (uint32_t i = 0; i < attachments.count; i++) {
    if (attachments.items[i].kind == kind)
      return attachments.items[i].node;
  }
  return MD_NONE;
}

// The operands up to the first bundle.
static Operands before_bundle(const ValueId *operands, uint32_t count) {
  Operands run = {operands, 0};
  while (run.count < count && value_kind(operands[run.count]) != VALUE_BUNDLE)
    run.count++;
  return run;
}

Operands call_blocks(const Body *body, const Inst *call) {
  const uint32_t skipped = 1 + call->call.argument_count;
  return before_bundle(inst_operands(body, call) + skipped, call->operand_count - skipped);
}

Operands call_bundles(const Body *body, const Inst *call) {
  const uint32_t skipped = 1 + call->call.argument_count + call_blocks(body, call).count;
  return (Operands){inst_operands(body, call) + skipped, call->operand_count - skipped};
}

bool bundle_take(Operands *bundles, StrId *tag, Operands *inputs) {
  if (!bundles->count)
    return false;
  *tag = (StrId)value_index(bundles->items[0]);
  *inputs = before_bundle(bundles->items + 1, bundles->count - 1);
  bundles->items += 1 + inputs->count;
  bundles->count -= 1 + inputs->count;
  return true;
}

uint32_t call_find_bundle(const Module *module, const Body *body, const Inst *call, BundleKind kind,
                          Operands *first) {
  uint32_t count = 0;
  StrId own;
  Operands inputs;
  for (Operands bundles = call_bundles(body, call); bundle_take(&bundles, &own, &inputs);) {
    if (str_equal(module_string(module, own), bundle_tag(kind)) && !count++)
      *first = inputs;
  }
  return count;
}

Operands successor_operands(const Body *body, const Inst *terminator) {
  if (opcode_is_call((Opcode)terminator->opcode))
    return call_blocks(body, terminator);
  const bool none = terminator->opcode == OP_RET || terminator->opcode == OP_RESUME;
  return (Operands){inst_operands(body, terminator), none ? 0 : terminator->operand_count};
}
