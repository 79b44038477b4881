// The names within a function. A use before the definition gets a VALUE_PENDING, which is replaced at the
// end.
#include "text/grammar.h"

#include "text/spelling_hint.h"

enum { SMALL_NUMBER_LIMIT = 1 << 22, FEWEST_SLOTS = 256, MOST_HINTS = 50 };

#define WITH_GAPS_IN_NUMBERS SINCE(18)

typedef struct LocalSlot {
  uint32_t hash;
  uint32_t place; // in Locals.all, plus one
} LocalSlot;

// A pending value's index says which local it is, and whether it is to be wrapped as metadata.
static ValueId pending(uint32_t local) { return value_make(VALUE_PENDING, 2 * local); }
static bool is_pending(ValueId value) { return value_kind(value) == VALUE_PENDING; }
MdId wrap_value(ValueId value) { return is_pending(value) ? (MdId)(value + 1) : md_wrap(value); }

static void new_slots(Parser *p, uint32_t count) {
  p->locals.slots = ARENA_NEW(p->arena, LocalSlot, count);
  p->locals.slot_mask = count - 1;
}

static uint32_t hash_of(Str name, uint32_t number) {
  return name.data ? hash_bytes(name.data, name.size) : hash_u64(number);
}

void locals_reset(Parser *p) {
  Locals *const locals = &p->locals;
  if (!locals->slots)
    new_slots(p, FEWEST_SLOTS);
  for (uint32_t i = 0; i < locals->all.count; i++) {
    const Local *const local = &locals->all.items[i];
    if (local->name.data || local->number >= SMALL_NUMBER_LIMIT)
      locals->slots[local->slot].place = 0;
    else
      locals->by_number.values[local->number] = 0;
  }
  locals->all.count = locals->slots_used = locals->next_number = locals->undefined = 0;
  locals->any_pending = false;
  locals->implicit_block = POS_NONE;
}

static NOINLINE void grow_slots(Parser *p) {
  Locals *const locals = &p->locals;
  const LocalSlot *const old = locals->slots;
  const uint32_t old_count = locals->slot_mask + 1;
  new_slots(p, 2 * old_count);
  for (uint32_t i = 0; i < old_count; i++) {
    uint32_t slot = old[i].hash & locals->slot_mask;
    while (old[i].place && locals->slots[slot].place)
      slot = (slot + 1) & locals->slot_mask;
    if (old[i].place) {
      locals->slots[slot] = old[i];
      locals->all.items[old[i].place - 1].slot = slot;
    }
  }
}

static inline LocalSlot *probe(const Locals *locals, Str name, uint32_t number) {
  const uint32_t hash = hash_of(name, number);
  for (uint32_t at = hash;; at++) {
    LocalSlot *const slot = &locals->slots[at & locals->slot_mask];
    if (!slot->place) {
      slot->hash = hash;
      return slot;
    }
    const Local *const local = &locals->all.items[slot->place - 1];
    if (slot->hash == hash && local->number == number && keys_equal(local->name, name))
      return slot;
  }
}

// Finds the local, or adds it with no type.
static inline Local *mention(Parser *p, Str name, uint32_t number) {
  Locals *const locals = &p->locals;
  uint32_t *place = NULL;
  uint32_t slot_index = 0;
  if (!name.data && number < SMALL_NUMBER_LIMIT) {
    place = dense_slot(p->arena, &locals->by_number, number);
  } else {
    if (UNLIKELY(locals->slots_used > locals->slot_mask / 4))
      grow_slots(p);
    LocalSlot *const slot = probe(locals, name, number);
    place = &slot->place;
    slot_index = (uint32_t)(slot - locals->slots);
    locals->slots_used += !*place;
  }
  if (!*place) {
    if (UNLIKELY(locals->all.count == VALUE_INDEX_LIMIT / 2))
      guard_over_limit("a function may have at most 67,108,864 values and blocks");
    const Local local = {
        .name = name, .number = number, .slot = slot_index, .value = pending(locals->all.count)};
    ARRAY_PUSH(p->arena, &locals->all, local);
    *place = locals->all.count;
  }
  return &locals->all.items[*place - 1];
}

const Local *find_local(Parser *p, Str name, uint32_t number) {
  const Local *const local = mention(p, name, number);
  return is_pending(local->value) ? NULL : local;
}

static bool has_text(const Token *name) { return name->kind == TOKEN_LOCAL || name->kind == TOKEN_LABEL; }

static Str spelling_of(Parser *p, const Local *local) {
  return str_of(local->name.data ? findings_format(p->findings, "%%%S", local->name)
                                 : findings_format(p->findings, "%%%u", local->number));
}

static COLD void complain_of_use(Parser *p, const Local *local, TypeId type, Pos pos) {
  const Str name = spelling_of(p, local);
  if (is_pending(local->value)) {
    report(p->findings, RULE_WRITTEN_TYPE, findings_compare_types(p->findings, type, local->type),
           site_at(pos), "%S is used as %T, but was used as %T before", name, type, local->type);
    report_note(p->findings, site_at(local->pos), "the earlier use is here");
    p->complained = true;
  } else {
    complain_of_type(p, pos, name, type, local->type, local->pos);
  }
}

ValueId use_local(Parser *p, const Token *name, TypeId type) {
  const Pos pos = pos_of(p, name->start);
  if (UNLIKELY(!p->in_function))
    fail(p, RULE_SYNTAX, pos, "expected a constant, found %S, which belongs in a function",
         token_source(name));
  Local *const local =
      has_text(name) ? mention(p, name->text, 0) : mention(p, (Str){0}, (uint32_t)name->number);
  if (LIKELY(local->type == type))
    return local->value;
  if (local->type) {
    complain_of_use(p, local, type, pos);
    return constant_poison(p->module, type);
  }
  local->type = type;
  local->pos = pos;
  p->locals.undefined++;
  p->locals.any_pending = true;
  return local->value;
}

static COLD void check_number_out_of_turn(Parser *p, uint32_t number, Pos pos) {
  Locals *const locals = &p->locals;
  if (number > locals->next_number) {
    report_construct(p->findings, pos, WITH_GAPS_IN_NUMBERS, "a gap in the numbering of values");
    return;
  }
  complain(p, RULE_NUMBERING, pos, "%%%u comes too late: the next free number is %%%u", number,
           locals->next_number);
  const Local *const holder = find_local(p, (Str){0}, number);
  if (holder && value_kind(holder->value) == VALUE_BLOCK && !value_index(holder->value))
    report_note(p->findings, site_at(holder->pos), "the entry block has no label, so it took %%%u", number);
  else if (holder && holder->pos == locals->implicit_block)
    report_note(p->findings, site_at(holder->pos),
                "this follows a terminator, so it opened an unnamed block, which took %%%u", number);
  else if (holder)
    report_note(p->findings, site_at(holder->pos), "%%%u was taken here", number);
  guard_fail();
}

static Local *claim_number(Parser *p, const Token *name, Pos pos) {
  const uint32_t number = name && !has_text(name) ? (uint32_t)name->number : p->locals.next_number;
  if (UNLIKELY(number != p->locals.next_number))
    check_number_out_of_turn(p, number, pos);
  p->locals.next_number = number + 1;
  return mention(p, (Str){0}, number);
}

static COLD _Noreturn void fail_redefined(Parser *p, const Local *local, Pos pos) {
  complain(p, RULE_REDEFINITION, pos, "%S is defined twice in this function", spelling_of(p, local));
  report_note(p->findings, site_at(local->pos), "the first definition is here");
  guard_fail();
}

static LocalName name_for(Parser *p, const Local *local) {
  if (!local->name.data)
    return name_of_number(local->number);
  return p->module->discard_value_names ? NAME_NONE : body_add_name(p->body, local->name);
}

void define_local(Parser *p, const Token *name, ValueId value, TypeId type, Pos pos) {
  const bool named = name && has_text(name) && name->text.size;
  Local *const local = named ? mention(p, name->text, 0) : claim_number(p, name, pos);
  if (UNLIKELY(!is_pending(local->value)))
    fail_redefined(p, local, pos);
  if (local->type) {
    p->locals.undefined--;
    if (UNLIKELY(type == TY_LABEL && value_kind(value) != VALUE_BLOCK))
      fail(p, RULE_WRITTEN_TYPE, pos, "%S was used as a block, but is none", spelling_of(p, local));
    if (UNLIKELY(local->type != type)) {
      const Str spelling = spelling_of(p, local);
      report(p->findings, RULE_WRITTEN_TYPE, findings_compare_types(p->findings, type, local->type),
             site_at(pos), "%S has the type %T, but was used as %T", spelling, type, local->type);
      report_note(p->findings, site_at(local->pos), "that use is here");
      p->complained = true;
    }
  }
  local->value = value;
  local->type = type;
  local->pos = pos;
  if (p->body)
    body_set_name(p->body, value, name_for(p, local));
}

static void complain_undefined(Parser *p, const Local *local) {
  complain(p, RULE_UNDEFINED_NAME, local->pos, "%s%S is never defined in %G",
           local->type == TY_LABEL ? "the block " : "", spelling_of(p, local), p->body->function);
  if (!local->name.data || p->locals.undefined > MOST_HINTS)
    return;
  Guess guess = guess_for(local->name);
  for (uint32_t i = 0; i < p->locals.all.count; i++) {
    const Local *const other = &p->locals.all.items[i];
    if (other->name.data && other->type == local->type && !is_pending(other->value))
      guess_offer(&guess, other->name);
  }
  if (guess.best.size)
    report_note(p->findings, site_at(POS_NONE), "did you mean %%%S?", guess.best);
}

static void resolve(const Locals *locals, uint32_t *operands, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (!is_pending((ValueId)operands[i]))
      continue;
    const ValueId value = locals->all.items[value_index((ValueId)operands[i]) / 2].value;
    operands[i] = operands[i] & 1 ? (uint32_t)md_wrap(value) : (uint32_t)value;
  }
}

void locals_finish(Parser *p) {
  const Locals *const locals = &p->locals;
  for (uint32_t i = 0; locals->undefined && i < locals->all.count; i++) {
    if (is_pending(locals->all.items[i].value) && locals->all.items[i].type)
      complain_undefined(p, &locals->all.items[i]);
  }
  if (!locals->any_pending || p->complained)
    return;
  resolve(locals, (uint32_t *)p->body->operands.items, p->body->operands.count);
  for (uint32_t i = 0; i < p->body->nodes.offsets.count; i++) {
    Node *const node = pool_node(&p->body->nodes, i);
    if (node->kind == NODE_ARG_LIST)
      resolve(locals, node->words, node->size);
  }
}
