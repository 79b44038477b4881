// The names within a function. A use before the definition gets a VALUE_PENDING, which is replaced at the
// end. So does a use of a name whose definition has an error; see `damaged_block` for what replaces that.
#include "text/read/usual.h"

enum { SMALL_NUMBER_LIMIT = 1 << 22, BYTES_PER_NAME = 64 };

// A pending value's index says which local it is, and whether it is to be wrapped as metadata.
static ValueId pending(uint32_t local) { return value_make(VALUE_PENDING, 2 * local); }
static bool is_pending(ValueId value) { return value_kind(value) == VALUE_PENDING; }
MdId wrap_value(ValueId value) { return is_pending(value) ? (MdId)(value + 1) : md_wrap(value); }

static inline uint32_t hash_of(Str name, uint32_t number) {
  return name.data ? hash_padded(name) : hash_u64(number);
}

void locals_reset(Parser *p, size_t text_size) {
  Locals *const locals = &p->locals;
  if (locals->number_end <= locals->all.count && locals->number_end)
    memset(locals->by_number.values, 0, locals->number_end * sizeof(uint32_t));
  for (uint32_t i = 0; locals->number_end > locals->all.count && i < locals->all.count; i++) {
    const Local *const local = &locals->all.items[i];
    if (!local->name.data && local->number < locals->number_end)
      locals->by_number.values[local->number] = 0;
  }
  locals->number_end = 0;
  hash_index_clear(&locals->by_hash);
  locals->expected = (uint32_t)(text_size / BYTES_PER_NAME);
  locals->all.count = locals->next_number = locals->next_late_number = locals->undefined = 0;
  locals->any_pending = false;
  locals->implicit_block = POS_NONE;
}

// Returns its place in Locals.all, plus one.
static ALWAYS_INLINE uint32_t add_local(Parser *p, Str name, uint32_t number) {
  Locals *const locals = &p->locals;
  if (UNLIKELY(locals->all.count == VALUE_INDEX_LIMIT / 2))
    guard_over_limit("a function may have at most 67,108,864 values and blocks");
  ARRAY_PUSH(p->arena, &locals->all,
             (Local){.name = name, .number = number, .value = pending(locals->all.count)});
  return locals->all.count;
}

static ALWAYS_INLINE Local *mention_by_hash(Parser *p, Str name, uint32_t number) {
  Locals *const locals = &p->locals;
  hash_index_reserve(p->arena, &locals->by_hash, locals->expected);
  const uint32_t hash = hash_of(name, number);
  HashSlot *slot = NULL;
  for (uint32_t at = hash; (slot = hash_index_probe(&locals->by_hash, hash, &at))->item;) {
    Local *const local = &locals->all.items[slot->item - 1];
    if (LIKELY(name.data ? local->name.data && padded_equal(name, local->name)
                         : local->number == number && !local->name.data))
      return local;
  }
  hash_index_fill(&locals->by_hash, slot, hash, add_local(p, name, number));
  return &ARRAY_LAST(&locals->all);
}

static NOINLINE Local *mention_large_number(Parser *p, uint32_t number) {
  return mention_by_hash(p, (Str){0}, number);
}

// Finds the local, or adds it with no type.
static ALWAYS_INLINE Local *mention(Parser *p, Str name, uint32_t number) {
  if (name.data)
    return mention_by_hash(p, name, 0);
  if (UNLIKELY(number >= SMALL_NUMBER_LIMIT))
    return mention_large_number(p, number);
  uint32_t *const place = dense_slot(p->arena, &p->locals.by_number, number);
  if (!*place) {
    *place = add_local(p, name, number);
    p->locals.number_end = max_u32(p->locals.number_end, number + 1);
  }
  return &p->locals.all.items[*place - 1];
}

const Local *find_local(Parser *p, Str name, uint32_t number) {
  if (name.data && name.size <= NAME_PADDING) // it must be padded as a token's is
    name.data = memcpy(ARENA_NEW(p->arena, char, NAME_PADDING), name.data, name.size);
  const Local *const local = mention(p, name, number);
  return local->defined ? local : NULL;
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

static ValueId use_unknown(Parser *p, Str name, uint32_t number, TypeId type, Pos pos) {
  add_local(p, name, number);
  Local *const local = &ARRAY_LAST(&p->locals.all);
  *local = (Local){name, number, local->value, type, pos, .defined = true, .unknown = true};
  return local->value;
}

ValueId unknown_block(Parser *p) { return use_unknown(p, (Str){0}, SMALL_NUMBER_LIMIT, TY_LABEL, here(p)); }

// False if it has another type, or an error has left it open.
static inline bool use_as(Parser *p, Local *local, TypeId type, Pos pos) {
  if (LIKELY(local->type == type))
    return true;
  if (local->unknown || local->type)
    return false;
  local->type = type;
  local->pos = pos;
  p->locals.undefined++;
  p->locals.any_pending = true;
  return true;
}

ValueId use_local(Parser *p, const Token *name, TypeId type) {
  const Pos pos = pos_of(p, name->start);
  if (UNLIKELY(!p->in_function))
    fail(p, RULE_SYNTAX, pos, "expected a constant, found %S, which belongs in a function",
         token_source(name));
  Local *const local =
      has_text(name) ? mention(p, name->text, 0) : mention(p, (Str){0}, (uint32_t)name->number);
  if (LIKELY(use_as(p, local, type, pos)))
    return local->value;
  if (local->unknown)
    return use_unknown(p, local->name, local->number, type, pos);
  complain_of_use(p, local, type, pos);
  return constant_poison(p->module, type);
}

const char *take_local(Parser *p, const char *at, TypeId type) {
  Str name = {0};
  uint32_t number = 0;
  const char *const end = is_digit(at[1]) ? take_number(at + 1, &number) : take_name(at + 1, &name);
  if (UNLIKELY(!end))
    return NULL;
  Local *const local = mention(p, name, number);
  body_add_operand(p->body, local->value);
  return LIKELY(use_as(p, local, type, pos_of(p, at))) ? end : NULL;
}

// What has been used of it so far keeps its type.
static void make_unknown(Parser *p, Local *local) {
  local->value = pending((uint32_t)(local - p->locals.all.items));
  local->unknown = p->damaged = true;
}

void excuse_next_number(Parser *p) { mention(p, (Str){0}, p->locals.next_number)->unknown = true; }

static COLD void report_late_number(Parser *p, uint32_t number, Pos pos) {
  const Locals *const locals = &p->locals;
  report(p->findings, RULE_NUMBERING, ALL_RELEASES, site_at(pos),
         "%%%u comes too late: the next free number is %%%u", number, locals->next_number);
  const Local *const holder = find_local(p, (Str){0}, number);
  if (holder && value_kind(holder->value) == VALUE_BLOCK && !value_index(holder->value))
    report_note(p->findings, site_at(holder->pos), "the entry block has no label, so it took %%%u", number);
  else if (holder && holder->pos == locals->implicit_block)
    report_note(p->findings, site_at(holder->pos),
                "this follows a terminator, so it opened an unnamed block, which took %%%u", number);
  else if (holder)
    report_note(p->findings, site_at(holder->pos), "%%%u was taken here", number);
}

// Null if the number is taken. A statement that was left out may have taken one, which makes a gap.
static COLD Local *claim_out_of_turn(Parser *p, uint32_t number, Pos pos) {
  Locals *const locals = &p->locals;
  if (number > locals->next_number) {
    if (!p->damaged)
      report_construct(p->findings, pos, WITH_GAPS_IN_NUMBERS, "a gap in the numbering of values");
    locals->next_number = number + 1;
    return mention(p, (Str){0}, number);
  }
  if (!number || number != locals->next_late_number)
    report_late_number(p, number, pos);
  locals->next_late_number = number + 1;
  p->damaged = true;
  Local *const local = mention(p, (Str){0}, number);
  if (!local->defined)
    return local;
  make_unknown(p, local);
  return NULL;
}

static COLD void report_redefinition(Parser *p, Local *local, Pos pos) {
  report(p->findings, RULE_REDEFINITION, ALL_RELEASES, site_at(pos), "%S is defined twice in this function",
         spelling_of(p, local));
  report_note(p->findings, site_at(local->pos), "the first definition is here");
  make_unknown(p, local);
}

// Null if the name or number is taken.
static ALWAYS_INLINE Local *claim(Parser *p, const Token *name, Pos pos) {
  Local *local = NULL;
  if (name && has_text(name) && name->text.size)
    local = mention(p, name->text, 0);
  else if (!name || has_text(name) || LIKELY(name->number == p->locals.next_number))
    local = mention(p, (Str){0}, p->locals.next_number++);
  else if (!(local = claim_out_of_turn(p, (uint32_t)name->number, pos)))
    return NULL;
  if (UNLIKELY(local->defined)) {
    report_redefinition(p, local, pos);
    return NULL;
  }
  local->defined = true;
  return local;
}

static COLD void report_earlier_use(Parser *p, Local *local, TypeId type, Pos pos) {
  const Str spelling = spelling_of(p, local);
  if (local->type == type) {
    report(p->findings, RULE_WRITTEN_TYPE, ALL_RELEASES, site_at(pos), "%S was used as a block, but is none",
           spelling);
  } else {
    report(p->findings, RULE_WRITTEN_TYPE, findings_compare_types(p->findings, type, local->type),
           site_at(pos), "%S has the type %T, but was used as %T", spelling, type, local->type);
    report_note(p->findings, site_at(local->pos), "that use is here");
  }
  make_unknown(p, local);
}

static inline LocalName name_for(Parser *p, const Local *local) {
  if (!local->name.data)
    return name_of_number(local->number);
  return p->module->discard_value_names ? NAME_NONE : body_add_padded_name(p->body, local->name);
}

void define_local(Parser *p, const Token *name, ValueId value, TypeId type, Pos pos) {
  Local *const local = claim(p, name, pos);
  if (UNLIKELY(!local))
    return;
  if (p->body)
    body_set_name(p->body, value, name_for(p, local));
  p->locals.undefined -= local->type != TY_NONE;
  if (local->type &&
      UNLIKELY(local->type != type || (type == TY_LABEL && value_kind(value) != VALUE_BLOCK))) {
    report_earlier_use(p, local, type, pos);
  } else {
    local->value = value;
    local->type = type;
    local->unknown = false;
  }
  local->pos = pos;
}

void define_unknown(Parser *p, const Token *name, Pos pos) {
  Local *const local = claim(p, name, pos);
  if (!local)
    return;
  p->locals.undefined -= local->type != TY_NONE;
  local->pos = pos;
  make_unknown(p, local);
}

static void report_undefined(Parser *p, const Local *local) {
  p->damaged = true;
  report(p->findings, RULE_UNDEFINED_NAME, ALL_RELEASES, site_at(local->pos), "%s%S is never defined in %G",
         local->type == TY_LABEL ? "the block " : "", spelling_of(p, local), p->body->function);
  if (!local->name.data || p->locals.undefined > MOST_HINTS)
    return;
  Guess guess = guess_for(local->name);
  for (uint32_t i = 0; i < p->locals.all.count; i++) {
    const Local *const other = &p->locals.all.items[i];
    if (other->name.data && other->type == local->type && !is_pending(other->value))
      guess_offer(&guess, other->name);
  }
  report_guess(p->findings, &guess, "%", "");
}

static void resolve(const Locals *locals, uint32_t *operands, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (!is_pending((ValueId)operands[i]))
      continue;
    const ValueId value = locals->all.items[value_index((ValueId)operands[i]) / 2].value;
    operands[i] = operands[i] & 1 ? (uint32_t)md_wrap(value) : (uint32_t)value;
  }
}

void report_undefined_locals(Parser *p) {
  const Locals *const locals = &p->locals;
  for (uint32_t i = 0; locals->undefined && i < locals->all.count; i++) {
    const Local *const local = &locals->all.items[i];
    if (!local->defined && !local->unknown && local->type)
      report_undefined(p, local);
  }
}

static ValueId add_stand_in(Parser *p, const Local *local) {
  Inst *const inst = body_begin_inst(p->body, OP_FREEZE, local->pos);
  inst->type = local->type;
  inst->name = name_for(p, local);
  body_add_operand(p->body, constant_poison(p->module, local->type));
  return body_end_inst(p->body);
}

static COLD void add_damaged_block(Parser *p) {
  const ValueId block = body_add_block(p->body, NAME_NONE, here(p));
  for (uint32_t i = 0; i < p->locals.all.count; i++) {
    Local *const local = &p->locals.all.items[i];
    if (is_pending(local->value) && local->type)
      local->value = local->type == TY_LABEL ? block : add_stand_in(p, local);
  }
  body_begin_inst(p->body, OP_UNREACHABLE, here(p));
  body_end_inst(p->body);
}

void locals_finish(Parser *p) {
  const Locals *const locals = &p->locals;
  if (UNLIKELY(p->damaged))
    add_damaged_block(p);
  else if (!locals->any_pending)
    return;
  resolve(locals, (uint32_t *)p->body->operands.items, p->body->operands.count);
  for (uint32_t i = 0; i < p->body->nodes.offsets.count; i++) {
    Node *const node = pool_node(&p->body->nodes, i);
    if (node->kind == NODE_ARG_LIST)
      resolve(locals, node->words, node->size);
  }
}
