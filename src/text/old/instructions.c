// The old forms of instructions and constant expressions.
#include "lift/lift.h"
#include "text/old/old_text.h"

uint32_t opcode_position(const OldText *old, uint32_t at) {
  at += local_at(old, at) && kind_at(old, at + 1) == '=' ? 2 : 0;
  return at + word_at(old, at, "tail");
}

static bool starts_operand(const OldText *old, uint32_t comma) {
  return kind_at(old, comma) == ',' && end_of_type(old, comma + 1) > comma + 1;
}

static uint32_t keep_up_to(OldText *old, uint32_t at, uint32_t end) {
  while (at < end)
    at = keep_token(old, at);
  return end;
}

// For `load` and `getelementptr`, whose first operand is a pointer to the type that is now written out.
static uint32_t insert_pointee(OldText *old, uint32_t first, uint32_t at, OldForm form) {
  at = first_operand(old, at);
  const TokenSpan type = type_from(old, at);
  const TokenSpan pointee = pointee_span(old, type);
  if (kind_at(old, type.end) == ',' || span_is_empty(pointee) || !old_uses(old, form, first))
    return first;
  if (word_at(old, first, "volatile"))
    replace_token(old, first, "load volatile");
  else
    keep_up_to(old, first, at);
  respell_type(old, pointee);
  old->reaches_stand_in |= token_at(old, pointee.first)->is_cut;
  insert_text(old, at, ", ");
  return at;
}

static uint32_t respell_volatile(OldText *old, uint32_t at) {
  const Opcode opcode = (Opcode)token_at(old, at + 1)->opcode;
  if ((opcode != OP_LOAD && opcode != OP_STORE) || !old_uses(old, OLD_LEADING_VOLATILE, at))
    return at;
  return opcode == OP_LOAD ? insert_pointee(old, at, at + 2, OLD_UNTYPED_LOAD)
                           : replace_token(old, at, "store volatile") + 1;
}

static bool is_function_type(const OldText *old, TokenSpan type) {
  type = resolved_type(old, type);
  while (type.end > type.first + 1 && may_be_attribute(old, type.end - 1))
    type.end = before_group(old, type.end);
  return !span_is_empty(type) && kind_at(old, type.end - 1) == ')';
}

// A pointer to a function was the type of the callee, and never that of the result.
static uint32_t respell_call(OldText *old, uint32_t at) {
  uint32_t first = at + 1;
  while (end_of_type(old, first) == first && !token_at(old, first)->opcode &&
         (kind_at(old, first) == TOKEN_WORD || kind_at(old, first) == TOKEN_INTEGER ||
          kind_at(old, first) == '('))
    first = after_group(old, first);
  const TokenSpan type = type_from(old, first);
  if (!is_function_type(old, pointee_span(old, type)) || !old_uses(old, OLD_CALLEE_POINTER, first))
    return at;
  respell_span(old, (TokenSpan){keep_token(old, at), first});
  respell_type(old, pointee_span(old, type));
  put_char(&old->out, ' ');
  return type.end;
}

static uint32_t respell_arithmetic(OldText *old, uint32_t at) {
  TokenSpan type = resolved_type(old, type_from(old, at + 1 + (kind_at(old, at + 1) == '(')));
  if (kind_at(old, type.first) == '<')
    type = resolved_type(old, element_span(old, type, 0));
  if (!token_at(old, type.first)->is_float_type || !old_uses(old, OLD_FLOAT_ARITHMETIC, at))
    return at;
  const Opcode opcode = (Opcode)token_at(old, at)->opcode;
  return replace_token(old, at, opcode == OP_ADD ? "fadd" : opcode == OP_SUB ? "fsub" : "fmul");
}

static bool is_aggregate(const OldText *old, TokenSpan type) {
  type = resolved_type(old, type);
  const TokenKind kind = kind_at(old, type.first);
  return after_group(old, type.first) == type.end &&
         (kind == '{' || kind == '[' || local_at(old, type.first) ||
          (kind == '<' && kind_at(old, type.first + 1) == '{'));
}

// `ret i32 1, i8 2` becomes a chain of insertvalue.
static uint32_t respell_return(OldText *old, uint32_t at) {
  const TokenSpan first_type = type_from(old, at + 1);
  const bool has_several = starts_operand(old, end_of_item(old, at + 1));
  if (!is_aggregate(old, old->result_type) || span_is_empty(first_type) || word_at(old, at + 1, "void") ||
      (!has_several && is_aggregate(old, first_type)) ||
      !old_uses(old, has_several ? OLD_SEVERAL_RESULTS : OLD_LONE_RESULT, at))
    return at;
  uint32_t previous = 0;
  uint32_t next = at;
  for (uint32_t index = 0; next == at || starts_operand(old, next); index++) {
    const TokenSpan operand = {next + 1, end_of_item(old, next + 1)};
    insert_name(old, next, " %result.of.");
    insert_text(old, next, "= insertvalue");
    respell_type(old, old->result_type);
    if (previous)
      insert_name(old, previous, " %result.of.");
    insert_text(old, next, previous ? ", " : " undef, ");
    respell_span(old, operand);
    insert_text(old, next, ", ");
    put_unsigned(&old->out, index);
    previous = next;
    next = operand.end;
  }
  replace_token(old, at, " ret");
  respell_type(old, old->result_type);
  insert_name(old, previous, " %result.of.");
  return next;
}

uint32_t end_of_personality(const OldText *old, uint32_t at) {
  const uint32_t line_end = end_of_item(old, at);
  while (at < line_end && !word_at(old, at, "cleanup") && !word_at(old, at, "catch") &&
         !word_at(old, at, "filter"))
    at = after_group(old, at);
  return at;
}

static const char *failure_ordering(const OldText *old, uint32_t success) {
  const Keyword *const word = keyword_named(GROUP_ORDERING, source_at(old, success));
  return keyword_text(GROUP_ORDERING,
                      word ? lift_failure_ordering((uint8_t)word->value) : ORDERING_MONOTONIC);
}

static void insert_loaded_value(OldText *old, uint32_t start, TokenSpan type) {
  if (opcode_position(old, start) > start && local_at(old, start))
    keep_up_to(old, start, start + 2);
  insert_text(old, start, " extractvalue {");
  respell_type(old, type);
  insert_text(old, start, ", i1}");
  insert_name(old, start, " %exchange.");
  insert_text(old, start, ", 0");
}

// With one ordering, its result was the loaded value alone.
static uint32_t respell_cmpxchg(OldText *old, uint32_t start, uint32_t at) {
  const uint32_t second = end_of_item(old, at);
  const uint32_t third = kind_at(old, second) == ',' ? end_of_item(old, second + 1) : second;
  if (kind_at(old, third) != ',')
    return start;
  const uint32_t end = end_of_item(old, third + 1);
  if (keyword_named(GROUP_ORDERING, source_at(old, end - 2)) || !old_uses(old, OLD_CMPXCHG, at))
    return start;
  insert_name(old, start, " %exchange.");
  insert_text(old, start, "=");
  replace_token(old, at, " cmpxchg");
  respell_span(old, (TokenSpan){at + 1, end});
  put_char(&old->out, ' ');
  insert_text(old, end - 1, failure_ordering(old, end - 1));
  put_char(&old->out, ' ');
  insert_loaded_value(old, start, type_from(old, second + 1));
  return end;
}

static uint32_t stand_in(OldText *old, uint32_t at, const char *text) {
  const uint32_t start = kind_at(old, at - 1) == '=' ? at - 2 : at;
  *hash_map_slot(old->arena, &old->stand_ins, token_at(old, start)->start) = true;
  return replace_token(old, at, text);
}

static uint32_t respell_retired(OldText *old, uint32_t at) {
  const bool has_operand = end_of_type(old, at + 1) > at + 1;
  if (word_at(old, at, "malloc") && has_operand && old_uses(old, OLD_MALLOC, at))
    return stand_in(old, at, "alloca");
  if (word_at(old, at, "free") && has_operand && old_uses(old, OLD_FREE, at)) {
    const uint32_t end = end_of_item(old, at + 1);
    respell_span(old, (TokenSpan){stand_in(old, at, "call void undef("), end});
    insert_text(old, at, ")");
    return end;
  }
  if (word_at(old, at, "unwind") && !word_at(old, at + 1, "label") && !word_at(old, at + 1, "to") &&
      !word_at(old, at - 1, "asm") && old_uses(old, OLD_UNWIND, at))
    return stand_in(old, at, "unreachable");
  if (word_at(old, at, "getresult") && old_uses(old, OLD_GETRESULT, at))
    return replace_token(old, at, "extractvalue");
  if (word_at(old, at, "singlethread") && old_uses(old, OLD_SINGLE_THREAD, at))
    return replace_token(old, at, "syncscope(\"singlethread\")");
  if (word_at(old, at, "personality") && token_at(old, at)->parent && old_allows(old, OLD_PAD_PERSONALITY))
    return end_of_personality(old, at);
  return word_at(old, at, "volatile") ? respell_volatile(old, at) : at;
}

static void insert_vector_of(OldText *old, uint32_t at, TokenSpan vector, uint64_t bits) {
  insert_text(old, at, " <");
  put_str(&old->out, source_at(old, vector.first + 1));
  put_text(&old->out, " x i");
  put_unsigned(&old->out, bits);
  put_text(&old->out, "> ");
}

static uint64_t lane_bits(const OldText *old, TokenSpan vector) {
  Str name = source_at(old, resolved_type(old, element_span(old, vector, 0)).first);
  uint64_t bits = 0;
  if (str_consume(&name, STR("i")) && str_to_u64(name, &bits))
    return bits;
  for (uint32_t kind = TYPE_VOID; kind < TYPE_INTEGER; kind++)
    bits = str_is(name, simple_types[kind].name) ? simple_types[kind].bits : bits;
  return bits;
}

// `vicmp` and `vfcmp` gave integers as wide as their operands' elements: a comparison, and then `sext`.
static uint32_t respell_vector_comparison(OldText *old, uint32_t start, uint32_t at) {
  const bool is_constant = kind_at(old, at + 2) == '(';
  const TokenSpan type = resolved_type(old, type_from(old, at + 2 + is_constant));
  if (kind_at(old, type.first) != '<' || (is_constant && start != at) ||
      !old_uses(old, OLD_VECTOR_COMPARISON, at))
    return start;
  const uint32_t end = is_constant ? after_group(old, at + 2) : end_of_line(old, at);
  if (is_constant) {
    insert_text(old, at, " sext (");
    insert_vector_of(old, at, type, 1);
  } else {
    insert_name(old, start, "\n%compare.");
    insert_text(old, start, "=");
  }
  respell_span(old, (TokenSpan){replace_token(old, at, word_at(old, at, "vicmp") ? " icmp" : " fcmp"), end});
  if (!is_constant) {
    put_char(&old->out, '\n');
    keep_up_to(old, start, at);
    insert_text(old, at, " sext");
    insert_vector_of(old, at, type, 1);
    insert_name(old, start, "%compare.");
  }
  insert_text(old, at, " to");
  insert_vector_of(old, at, type, lane_bits(old, type));
  insert_text(old, at, is_constant ? ")" : "");
  return end;
}

uint32_t respell_instruction(OldText *old, uint32_t at) {
  if (token_at(old, opcode_position(old, at))->opcode == OP_CMPXCHG)
    return respell_cmpxchg(old, at, opcode_position(old, at));
  if (word_at(old, opcode_position(old, at), "vicmp") || word_at(old, opcode_position(old, at), "vfcmp"))
    return respell_vector_comparison(old, at, opcode_position(old, at));
  switch (token_at(old, at)->opcode) {
  case OP_LOAD: return insert_pointee(old, at, at + 1, OLD_UNTYPED_LOAD);
  case OP_GETELEMENTPTR: return insert_pointee(old, at, at + 1, OLD_UNTYPED_GEP);
  case OP_CALL:
  case OP_INVOKE: return respell_call(old, at);
  case OP_ADD:
  case OP_SUB:
  case OP_MUL: return respell_arithmetic(old, at);
  case OP_RET: return respell_return(old, at);
  default: return kind_at(old, at) == TOKEN_WORD ? respell_retired(old, at) : at;
  }
}
