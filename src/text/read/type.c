// Types, and the definitions of named ones.
#include "text/read/grammar.h"

#include "ir/target_type.h"

static const char *role_in(TypeKind whole) {
  switch (whole) {
  case TYPE_POINTER: return "what a pointer points to";
  case TYPE_ARRAY: return "the element of an array";
  case TYPE_VECTOR: return "the element of a vector";
  case TYPE_STRUCT: return "a member of a struct";
  default: return "the result of a function";
  }
}

void check_holds(Parser *p, Pos pos, TypeKind whole, TypeId part) {
  const Releases accepted = type_can_hold(p->module, whole, part);
  if (LIKELY(accepted == ALL_RELEASES))
    return;
  report(p->findings, RULE_MALFORMED_TYPE, EXCEPT(accepted), site_at(pos), "%T cannot be %s", part,
         role_in(whole));
  if (whole == TYPE_POINTER && part == TY_VOID)
    report_note(p->findings, site_at(POS_NONE), "write `ptr`, or `i8*` where pointers are typed");
  if (!accepted)
    guard_fail();
}

void check_not_opaque(Parser *p, Pos pos, TypeId type) {
  if (UNLIKELY((type_at(p->module, type)->flags & TYPE_OPAQUE) ||
               dense_get(&p->file->struct_ends, type) > pos))
    report(p->findings, RULE_LATE_TYPE, SINCE(21), site_at(pos),
           "this is a value of %T, which has no members so far", type);
}

void check_parameter_type(Parser *p, Pos pos, TypeId type) {
  if (!type_is_first_class(p->module, type))
    fail(p, RULE_MALFORMED_TYPE, pos, "a parameter cannot have the type %T", type);
  // The verifier sees to a struct that was defined as opaque.
  if (!(type_at(p->module, type)->flags & TYPE_OPAQUE) || !dense_get(&p->file->struct_ends, type))
    check_not_opaque(p, pos, type);
  if (type == TY_LABEL)
    report_construct(p->findings, pos, WITH_LABEL_PARAMETERS, "a parameter of the type `label`");
}

// After the `[` or `<`.
static TypeId parse_sequence(Parser *p, TypeKind kind) {
  const bool scalable = kind == TYPE_VECTOR && accept_word(p, "vscale");
  if (scalable) {
    needs(p, WITH_SCALABLE_VECTORS, "a scalable vector");
    expect_word(p, "x");
  }
  const Pos length_pos = here(p);
  const uint64_t length = parse_unsigned(p, kind == TYPE_VECTOR ? UINT32_MAX : UINT64_MAX);
  expect_word(p, "x");
  const Pos pos = here(p);
  const TypeId element = parse_type(p);
  expect(p, kind == TYPE_VECTOR ? '>' : ']');
  check_holds(p, pos, kind, element);
  if (kind == TYPE_ARRAY)
    return type_array(p->module, element, length);
  if (!length)
    fail(p, RULE_MALFORMED_TYPE, length_pos, "a vector needs at least one element");
  return type_vector(p->module, element, (uint32_t)length, scalable);
}

static void push_type(Parser *p, TypeId type) { ARRAY_PUSH(p->arena, &p->types, type); }

// Pushes the members, and returns how many they are.
static uint32_t parse_members(Parser *p, bool packed) {
  uint32_t count = 0;
  expect(p, '{');
  FOR_EACH_ITEM(p, '}') {
    const Pos pos = here(p);
    push_type(p, parse_type(p));
    check_holds(p, pos, TYPE_STRUCT, ARRAY_LAST(&p->types));
    count++;
  }
  if (packed)
    expect(p, '>');
  return count;
}

// The result is valid until the next push.
static const TypeId *pop_types(Parser *p, uint32_t count) {
  p->types.count -= count;
  return count ? p->types.items + p->types.count : NULL;
}

static TypeId parse_literal_struct(Parser *p, bool packed) {
  const uint32_t count = parse_members(p, packed);
  return type_struct(p->module, pop_types(p, count), count, packed);
}

static TypeId parse_target_type(Parser *p) {
  const Pos pos = here(p);
  needs(p, WITH_TARGET_TYPES, "a `target` type");
  advance(p);
  expect(p, '(');
  const StrId name = parse_interned_string(p);
  uint32_t type_count = 0;
  uint32_t integer_count = 0;
  while (list_continues(p, ')')) {
    if (integer_count || at(p, TOKEN_INTEGER)) {
      const uint32_t integer = parse_u32(p);
      ARRAY_PUSH(p->arena, &p->words, integer);
      integer_count++;
    } else {
      push_type(p, parse_any_type(p));
      type_count++;
    }
  }
  p->words.count -= integer_count;
  const uint32_t *const integers = integer_count ? p->words.items + p->words.count : NULL;
  const TypeId type =
      type_target(p->module, name, pop_types(p, type_count), type_count, integers, integer_count);
  const Releases malformed = target_type_info(p->module, type).malformed;
  if (malformed)
    report(p->findings, RULE_MALFORMED_TYPE, malformed, site_at(pos),
           "%T does not have the parameters that its name calls for", type);
  return type;
}

// From the `(`.
static TypeId parse_function_type(Parser *p, TypeId result) {
  check_holds(p, here(p), TYPE_FUNCTION, result);
  advance(p);
  uint32_t count = 0;
  bool variadic = false;
  FOR_EACH_ITEM(p, ')') {
    if (variadic)
      fail(p, RULE_SYNTAX, here(p), "nothing can follow `...` in a list of parameters");
    variadic = accept(p, TOKEN_DOTS);
    if (variadic)
      continue;
    const Pos pos = here(p);
    push_type(p, parse_type(p));
    check_parameter_type(p, pos, ARRAY_LAST(&p->types));
    if (token(p)->meaning->attribute || at(p, TOKEN_LOCAL) || at(p, TOKEN_LOCAL_NUMBER))
      fail(p, RULE_SYNTAX, here(p), "the parameters in a function type have neither names nor attributes");
    count++;
  }
  return type_function(p->module, result, pop_types(p, count), count, variadic);
}

static TypeId parse_pointer_suffix(Parser *p, TypeId pointee) {
  const uint32_t space = parse_address_space(p, 0);
  const Pos pos = here(p);
  expect(p, '*');
  mark(p, FIRST_STAR, pos);
  check_holds(p, pos, TYPE_POINTER, pointee);
  return type_pointer(p->module, pointee, space);
}

TypeId parse_type_suffixes(Parser *p, TypeId type) {
  descend(p);
  while (at(p, '(') || at(p, '*') || at_word(p, "addrspace"))
    type = at(p, '(') ? parse_function_type(p, type) : parse_pointer_suffix(p, type);
  p->depth--;
  return type;
}

// After `ptr`, when more may follow.
static NOINLINE TypeId parse_ptr_suffixes(Parser *p) {
  const TypeId type = type_pointer(p->module, TY_NONE, parse_address_space(p, 0));
  if (at(p, '*'))
    fail(p, RULE_MALFORMED_TYPE, here(p), "`ptr` takes no `*`: a pointer to a pointer is `ptr` too");
  return at(p, '(') ? parse_type_suffixes(p, type) : type;
}

static COLD _Noreturn void fail_not_a_type(Parser *p) {
  uint64_t bits = 0;
  if (at(p, TOKEN_WORD) && *token(p)->start == 'i' && str_to_u64(str_after(token(p)->text, 1), &bits))
    fail(p, RULE_MALFORMED_TYPE, here(p), "an integer type has from 1 to %u bits, not %U", INTEGER_BITS_LIMIT,
         bits);
  // A word that a type follows was meant to modify it.
  const Token next = peek_token(p);
  const bool modifies = next.kind == TOKEN_WORD && next.meaning->type;
  fail_expected_from(p, modifies ? WORDS_MODIFIER : WORDS_TYPE, "a type");
}

static NOINLINE TypeId parse_compound_type(Parser *p) {
  TypeId type = TY_NONE;
  descend(p);
  if (at(p, TOKEN_LOCAL) || at(p, TOKEN_LOCAL_NUMBER)) {
    type = use_type_name(p, token(p));
    advance(p);
  } else if (accept(p, '[')) {
    type = parse_sequence(p, TYPE_ARRAY);
  } else if (accept(p, '<')) {
    type = at(p, '{') ? parse_literal_struct(p, true) : parse_sequence(p, TYPE_VECTOR);
  } else if (at(p, '{')) {
    type = parse_literal_struct(p, false);
  } else if (at_word(p, "target")) {
    type = parse_target_type(p);
  } else {
    fail_not_a_type(p);
  }
  p->depth--;
  return type;
}

static inline bool at_suffix(const Parser *p) { return at(p, '*') || at(p, '(') || at_word(p, "addrspace"); }

TypeId parse_any_type(Parser *p) {
  TypeId type = token(p)->meaning->type;
  if (!type) {
    type = parse_compound_type(p);
    return at_suffix(p) ? parse_type_suffixes(p, type) : type;
  }
  if (UNLIKELY(type == TY_BFLOAT || type == TY_X86_MMX || type == TY_X86_AMX))
    needs(p, simple_types[type].releases, simple_types[type].name);
  if (UNLIKELY(type > TY_PTR) && type_is_byte(p->module, type))
    needs(p, WITH_BYTE_TYPES, "a byte type");
  if (UNLIKELY(p->landmarks[FIRST_PTR] == POS_NONE) && type == TY_PTR)
    mark(p, FIRST_PTR, here(p));
  advance(p);
  if (LIKELY(!at_suffix(p)))
    return type;
  return type == TY_PTR ? parse_ptr_suffixes(p) : parse_type_suffixes(p, type);
}

// `%name = type i32` only gives the type another name.
static void parse_alias(Parser *p, const Token *name, bool is_vector) {
  const TypeId type = is_vector ? parse_sequence(p, TYPE_VECTOR) : parse_type(p);
  Symbol *const symbol = symbol_define(p, &p->file->types, name);
  if (symbol->id)
    fail(p, RULE_MALFORMED_TYPE, symbol->pos, "%S is used before its definition, which only a struct may be",
         token_source(name));
  symbol->id = type;
}

void parse_type_definition(Parser *p) {
  const Token name = *token(p);
  advance(p);
  expect(p, '=');
  expect_word(p, "type");
  const bool packed = accept(p, '<');
  if (!at(p, '{') && (packed || !at_word(p, "opaque"))) {
    parse_alias(p, &name, packed);
    return;
  }
  const TypeId type = use_type_name(p, &name);
  symbol_define(p, &p->file->types, &name);
  *dense_slot(&p->file->module->arena, &p->file->module->type_positions, type) = pos_of(p, name.start) + 1;
  if (!accept_word(p, "opaque")) {
    const uint32_t count = parse_members(p, packed);
    type_set_members(p->file->module, type, pop_types(p, count), count, packed);
  }
  p->file->last_struct_end = here(p);
  *dense_slot(p->file->arena, &p->file->struct_ends, type) = here(p);
}

// The struct within `root`, itself included, that is defined after `pos`; TY_NONE if there is none.
static TypeId find_late_struct(Parser *p, TypeId root, Pos pos) {
  const uint32_t bottom = p->types.count;
  for (push_type(p, root); p->types.count > bottom;) {
    const TypeId id = ARRAY_POP(&p->types);
    const Type *const type = type_at(p->module, id);
    uint32_t *const checked = dense_slot(p->arena, &p->types_defined_by_now, id);
    if (*checked || !type_is_aggregate(p->module, id))
      continue;
    if (dense_get(&p->file->struct_ends, id) > pos) {
      p->types.count = bottom;
      return id;
    }
    *checked = true;
    if (type->element)
      push_type(p, type->element);
    ARRAY_APPEND(p->arena, &p->types, type->members, type->member_count);
  }
  return TY_NONE;
}

void check_members_known(Parser *p, Pos pos, TypeId type) {
  if (LIKELY(dense_get(&p->file->struct_ends, type) <= pos))
    return;
  p->types_defined_by_now = (DenseMap){0};
  complain(p, RULE_LATE_TYPE, pos, "the members of %T are needed here, but it is defined further down", type);
  report_note(p->findings, site_at(POS_NONE), "move its definition above this function");
  guard_fail();
}

void check_defined_by_now(Parser *p, Pos pos, TypeId type) {
  if (UNLIKELY(pos < p->file->last_struct_end))
    check_members_known(p, pos, find_late_struct(p, type, pos));
}
