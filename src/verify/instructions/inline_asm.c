// The constraints of inline asm, and how they must fit its call.
#include "verify/code.h"

typedef enum ConstraintRole { ROLE_OUTPUT, ROLE_INPUT, ROLE_LABEL, ROLE_CLOBBER } ConstraintRole;

typedef struct Constraint {
  ConstraintRole role;
  bool indirect;          // the operand is the address of the value
  uint32_t tied_to;       // for an output: the place of the input that shares its register, plus one
  uint32_t bars;          // between its alternatives
  uint32_t place_of_ties; // for an output with alternatives: in Constraints.ties, which has a mark for each
} Constraint;

typedef struct Constraints {
  Arena *arena;
  ARRAY(Constraint) list;
  ARRAY(bool) ties;
  uint32_t results;
  uint32_t arguments;
  uint32_t labels;
} Constraints;

static ConstraintRole take_role(Str *text) {
  if (str_consume(text, STR("~")))
    return ROLE_CLOBBER;
  if (str_consume(text, STR("=")))
    return ROLE_OUTPUT;
  return str_consume(text, STR("!")) ? ROLE_LABEL : ROLE_INPUT;
}

// `&` marks an output that is written early, and `%` an operand that may swap with the next.
static const char *take_modifiers(Str *text, ConstraintRole role) {
  bool early = role != ROLE_OUTPUT;
  bool commutes = false;
  for (; text->size && text->data[0] && strchr("&%#*", text->data[0]); *text = str_after(*text, 1)) {
    bool *const seen = text->data[0] == '&' ? &early : &commutes;
    if (text->data[0] == '#' || text->data[0] == '*' || *seen)
      return "has a modifier that is repeated or out of place";
    *seen = true;
  }
  return text->size ? NULL : "names no register or kind of operand";
}

static const char *tie_alternative(Constraints *all, const Constraint *output, uint32_t alternative) {
  if (!output->bars || alternative > output->bars)
    return "names an output that has no such alternative";
  bool *const is_tied = &all->ties.items[output->place_of_ties + alternative];
  if (*is_tied)
    return "names an output that another input is tied to";
  *is_tied = true;
  return NULL;
}

// `input` has the bars that have been passed so far.
static const char *take_tie(Constraints *all, Str *text, const Constraint *input, bool has_alternatives) {
  uint64_t place = 0;
  if (!str_to_u64(str_take_digits(text), &place) || place >= all->list.count || input->role != ROLE_INPUT ||
      all->list.items[place].role != ROLE_OUTPUT)
    return "may be a number only if it is an input and the number that of an earlier output";
  uint32_t *const tied_to = &all->list.items[place].tied_to;
  if (has_alternatives)
    return tie_alternative(all, &all->list.items[place], input->bars);
  if (*tied_to && *tied_to != all->list.count + 1)
    return "names an output that another input is tied to";
  *tied_to = all->list.count + 1;
  return NULL;
}

// The length of the code at the start of the text: a letter, `^` and two, `@N` and N, or a register.
static size_t code_length(Str text) {
  if (text.data[0] == '{') {
    const char *const close = memchr(text.data, '}', text.size);
    return close ? (size_t)(close - text.data) + 1 : SIZE_MAX;
  }
  if (text.data[0] == '@')
    return text.size > 1 && is_digit(text.data[1]) ? 2 + (size_t)(text.data[1] - '0') : SIZE_MAX;
  return text.data[0] == '^' ? 3 : 1;
}

// These two return what is wrong, or null.
static const char *parse_constraint(Constraints *all, Str text, Constraint *constraint) {
  const bool has_alternatives = str_has(text, '|');
  constraint->role = take_role(&text);
  if (constraint->role == ROLE_CLOBBER && !str_starts_with(text, STR("{")))
    return "must name a register in braces";
  constraint->indirect = str_consume(&text, STR("*"));
  const char *problem = take_modifiers(&text, constraint->role);
  while (!problem && text.size) {
    constraint->bars += text.data[0] == '|';
    if (is_digit(text.data[0]))
      problem = take_tie(all, &text, constraint, has_alternatives);
    else if (code_length(text) > text.size)
      problem = "is cut short";
    else
      text = str_after(text, code_length(text));
  }
  return problem;
}

// Outputs come first and clobbers last. Inputs and labels may mix.
static const char *add_constraint(Constraints *all, Constraint constraint) {
  const ConstraintRole last = all->list.count ? ARRAY_LAST(&all->list).role : ROLE_OUTPUT;
  if (constraint.role == ROLE_OUTPUT ? last != ROLE_OUTPUT
                                     : last == ROLE_CLOBBER && constraint.role != ROLE_CLOBBER)
    return "is out of order: outputs come first, then inputs and labels, then clobbers";
  all->results += constraint.role == ROLE_OUTPUT && !constraint.indirect;
  all->arguments += constraint.role == ROLE_INPUT || (constraint.role == ROLE_OUTPUT && constraint.indirect);
  all->labels += constraint.role == ROLE_LABEL;
  constraint.place_of_ties = all->ties.count;
  for (uint32_t i = 0; constraint.bars && i <= constraint.bars; i++)
    ARRAY_PUSH(all->arena, &all->ties, false);
  ARRAY_PUSH(all->arena, &all->list, constraint);
  return NULL;
}

static bool parse_constraints(CodeState *code, Constraints *all, Str text) {
  findings_spend(code->findings, text.size);
  for (bool more = text.size; more;) {
    const size_t before = text.size;
    const Str part = str_split(&text, ',');
    more = part.size < before;
    Constraint constraint = {0};
    const char *problem = parse_constraint(all, part, &constraint);
    if (!problem)
      problem = add_constraint(all, constraint);
    if (problem)
      return !refuse(code, RULE_INLINE_ASM, ALL_RELEASES, "the asm constraint \"%S\" %s", part, problem);
  }
  return true;
}

static bool check_asm_type(CodeState *code, const Constraints *all, TypeId id) {
  const Type *const type = type_at(code->module, id);
  const Type *const result = type_at(code->module, type->element);
  const bool is_struct = result->kind == TYPE_STRUCT;
  const bool result_fits = all->results > 1 ? is_struct && result->member_count == all->results
                                            : !is_struct && (all->results || type->element == TY_VOID);
  if (type->flags & TYPE_VARIADIC)
    return !refuse(code, RULE_INLINE_ASM, ALL_RELEASES, "inline asm cannot take variable arguments");
  if (!result_fits)
    return !refuse(code, RULE_INLINE_ASM, ALL_RELEASES,
                   "the asm constraints have %u direct outputs, which do not fit the result type %T",
                   all->results, type->element);
  // Without label constraints, `!` is a letter like any other.
  const Releases miscounted =
      (type->member_count == all->arguments ? NO_RELEASE : WITH_LABEL_CONSTRAINTS) |
      (type->member_count == all->arguments + all->labels ? NO_RELEASE : EXCEPT(WITH_LABEL_CONSTRAINTS));
  if (miscounted == EXCEPT(WITH_LABEL_CONSTRAINTS))
    report_construct(code->findings, code->inst->pos, WITH_LABEL_CONSTRAINTS,
                     "a label constraint in inline asm");
  else
    refuse(code, RULE_INLINE_ASM, miscounted, "the asm constraints take %u arguments, but the call has %u",
           all->arguments, type->member_count);
  return type->member_count == all->arguments;
}

static void check_asm_arguments(CodeState *code, const Constraints *all, const Inst *call) {
  uint32_t index = 0;
  for (const Constraint *constraint = all->list.items; index < all->arguments; constraint++) {
    if (constraint->role != ROLE_INPUT && !(constraint->role == ROLE_OUTPUT && constraint->indirect))
      continue;
    const ValueId argument = call_arguments(code->body, call)[index];
    const bool typed = argument_has_attr(code, call, index++, ATTR_ELEMENTTYPE);
    if (constraint->indirect && !type_is_pointer(code->module, type_of(code, argument)))
      refuse(code, RULE_INLINE_ASM, WITH_TYPED_ASM,
             "argument %u has an indirect constraint, so it must be a pointer, not %T", index,
             type_of(code, argument));
    else if (constraint->indirect != typed)
      refuse(code, RULE_INLINE_ASM, WITH_TYPED_ASM,
             typed ? "argument %u has `elementtype`, so its constraint must be indirect, with `*`"
                   : "argument %u has an indirect constraint, so it needs `elementtype`",
             index);
    // Earlier ones lack the word, and old input gets it by lifting.
    if (typed && module_was_parsed(code->module) && !code->module->origin.was_respelt)
      note_old_limit(code, EXCEPT(ONLY(13)), "`elementtype` on an operand of inline assembly");
  }
}

void check_asm_call(CodeState *code, const Inst *call) {
  const Constant *const callee = constant_at(code->module, call_callee(code->body, call));
  Scratch scratch;
  Constraints all = {.arena = scratch_open(&scratch)};
  if (callee->element_type != call->element_type) {
    refuse(code, RULE_INLINE_ASM, ALL_RELEASES, "this call has type %T, but its inline asm has type %T",
           call->element_type, callee->element_type);
  } else if (parse_constraints(code, &all,
                               module_string(code->module, constant_inline_asm(callee).constraints)) &&
             check_asm_type(code, &all, call->element_type)) {
    check_asm_arguments(code, &all, call);
    const uint32_t targets = call->opcode == OP_CALLBR ? call_blocks(code->body, call).count - 1 : 0;
    if (all.labels != targets)
      refuse(code, RULE_CALLBR, WITH_LABEL_CONSTRAINTS,
             "the asm has %u label constraints, but its `%s` has %u indirect destinations", all.labels,
             inst_keyword(call), targets);
  }
  scratch_close(&scratch);
}
