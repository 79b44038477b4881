#include "diag/message.h"

#include "ir/spell.h"

enum { LONGEST_PART = 200, LARGEST_TYPE = 1000, LARGEST_NUMBER_WORDS = 16 };

static void describe_text(Buffer *out, Str text) {
  for (size_t i = 0; i < text.size && i <= LONGEST_PART; i++) {
    if (text.data[i] == '"' || text.data[i] == '\\')
      put_char(out, text.data[i]);
    else
      spell_escaped(out, (Str){text.data + i, 1});
  }
}

static void describe_type(Buffer *out, const Module *module, TypeId type) {
  if (type_at(module, type)->extent.parts > LARGEST_TYPE)
    put_text(out, "a very large type");
  else
    spell_type(out, module, type, NULL);
}

// Copies a `!12` or `@12` from the text, if one stands at `pos`.
static bool quote_number(Buffer *out, const Module *module, Pos pos, char sigil) {
  if (!module_was_parsed(module) || pos >= module->input.size)
    return false;
  const char *const start = module->input.data + pos;
  const char *end = start + 1;
  while (is_digit(*end))
    end++;
  if (*start != sigil || end == start + 1)
    return false;
  put_str(out, str_between(start, end));
  return true;
}

static void describe_global(Buffer *out, const Module *module, GlobalId id) {
  const Global *const global = global_at(module, id);
  if (global->name) {
    put_char(out, '@');
    spell_name(out, global_name(module, id));
  } else if (!quote_number(out, module, global->pos, '@')) {
    put_text(out, global->kind == GLOBAL_FUNCTION ? "an unnamed function" : "an unnamed global");
  }
}

static void describe_local(Buffer *out, Findings *findings, ValueId value) {
  const Body *const body = findings->body;
  const Inst *const inst = value_inst(body, value);
  if (inst && inst->type == TY_VOID) {
    put_text(out, "the ");
    put_text(out, opcode_info[inst->opcode].keyword);
    return;
  }
  const LocalName name = local_name(body, value);
  put_char(out, '%');
  if (name_is_text(name))
    spell_name(out, name_text(body, name));
  else
    put_unsigned(out, name
                          ? name_number(name)
                          : local_number(findings->arena, &findings->numbers, findings->module, body, value));
}

static void describe_constant(Buffer *out, const Module *module, const Constant *constant) {
  switch ((ConstantKind)constant->kind) {
  case CONSTANT_INT:
    if (constant->type == TY_I1)
      put_text(out, constant_bigint(constant).words[0] ? "true" : "false");
    else if (constant_bigint(constant).count > LARGEST_NUMBER_WORDS)
      put_text(out, "a very large number");
    else
      put_bigint(out, constant_bigint(constant));
    break;
  case CONSTANT_ZERO: put_text(out, zero_keyword(module, constant->type)); break;
  case CONSTANT_UNDEF: put_text(out, "undef"); break;
  case CONSTANT_POISON: put_text(out, "poison"); break;
  case CONSTANT_ASM: put_text(out, "inline asm"); break;
  case CONSTANT_BLOCK_ADDRESS: put_text(out, "a blockaddress"); break;
  case CONSTANT_EXPR:
    put_text(out, "a constant ");
    put_text(out, opcode_info[constant->opcode].keyword);
    break;
  case CONSTANT_NONE:
  case CONSTANT_FLOAT:
  case CONSTANT_AGGREGATE:
  case CONSTANT_DATA:
  case CONSTANT_DSO_LOCAL_EQUIVALENT:
  case CONSTANT_NO_CFI:
  case CONSTANT_PTRAUTH: put_text(out, "a constant"); break;
  }
}

static void describe_node(Buffer *out, const Module *module, const Node *node) {
  if (quote_number(out, module, node->pos, '!'))
    return;
  put_char(out, '!');
  put_text(out, node_info[node->kind].keyword);
  put_text(out, node->kind != NODE_TUPLE ? "(...)" : node->size ? "{...}" : "{}");
}

static void describe_value(Buffer *out, Findings *findings, ValueId value);

static void describe_wrapped(Buffer *out, Findings *findings, ValueId value) {
  const Module *const module = findings->module;
  const ConstantKind kind = constant_kind(module, value);
  const bool has_no_spelling = kind == CONSTANT_FLOAT || kind > CONSTANT_POISON;
  if (has_no_spelling)
    put_text(out, "a constant of type ");
  describe_type(out, module, value_type(module, findings->body, value));
  if (has_no_spelling)
    return;
  put_char(out, ' ');
  describe_value(out, findings, value);
}

static void describe_metadata(Buffer *out, Findings *findings, MdId md) {
  const Module *const module = findings->module;
  const Body *const body = findings->body;
  const Node *const node = md_node(module, body, md);
  if (node) {
    describe_node(out, module, node);
  } else if (md_is_string(md)) {
    put_char(out, '!');
    spell_quoted(out, md_text(module, md));
  } else if (md_is_value(md) && (body || value_is_constant(md_unwrap(md)))) {
    describe_wrapped(out, findings, md_unwrap(md));
  } else {
    put_text(out, md ? "metadata of a function" : "null");
  }
}

static void describe_value(Buffer *out, Findings *findings, ValueId value) {
  const Module *const module = findings->module;
  const Body *const body = findings->body;
  if (value_is_metadata(value))
    describe_metadata(out, findings, operand_as_md(value));
  else if (value_kind(value) == VALUE_CONSTANT)
    describe_constant(out, module, constant_at(module, value));
  else if (value_kind(value) == VALUE_GLOBAL)
    describe_global(out, module, value_global(value));
  else if (body && value_kind(value) <= VALUE_BLOCK)
    describe_local(out, findings, value);
  else
    put_text(out, "a value");
}

static void describe_releases(Buffer *out, Releases releases) {
  const Release oldest = releases_oldest(releases);
  const Release newest = releases_newest(releases);
  if (!releases) {
    put_text(out, "no LLVM release");
    return;
  }
  put_text(out, "LLVM ");
  put_unsigned(out, oldest);
  if (releases != BETWEEN(oldest, newest)) {
    for (Releases rest = releases & EXCEPT(ONLY(oldest)); rest; rest &= (Releases)(rest - 1)) {
      put_text(out, is_power_of_two(rest) ? " and " : ", ");
      put_unsigned(out, releases_oldest(rest));
    }
  } else if (oldest != newest && newest == RELEASE_NEWEST) {
    put_text(out, " and later");
  } else if (oldest != newest) {
    put_text(out, " to ");
    put_unsigned(out, newest);
  }
}

static void put_directive(Buffer *out, Findings *findings, char directive, va_list *arguments) {
  const Module *const module = findings->module;
  switch (directive) {
  case 'S': describe_text(out, va_arg(*arguments, Str)); break;
  case 'N': describe_text(out, module_string(module, va_arg(*arguments, StrId))); break;
  case 'u': put_unsigned(out, va_arg(*arguments, uint32_t)); break;
  case 'U': put_unsigned(out, va_arg(*arguments, uint64_t)); break;
  case 'D': put_signed(out, va_arg(*arguments, int64_t)); break;
  case 'T': describe_type(out, module, va_arg(*arguments, TypeId)); break;
  case 'G': describe_global(out, module, va_arg(*arguments, GlobalId)); break;
  case 'V': describe_value(out, findings, va_arg(*arguments, ValueId)); break;
  case 'M': describe_metadata(out, findings, va_arg(*arguments, MdId)); break;
  case 'R': describe_releases(out, (Releases)va_arg(*arguments, int)); break;
  default: put_char(out, directive); break;
  }
}

void message_format(Buffer *out, Findings *findings, const char *format, va_list arguments) {
  va_list rest;
  va_copy(rest, arguments);
  for (; *format; format++) {
    const size_t start = out->size;
    if (*format != '%' || !format[1]) {
      put_char(out, *format);
    } else if (*++format == 's') {
      put_text(out, va_arg(rest, const char *));
    } else {
      put_directive(out, findings, *format, &rest);
      findings_spend(findings, out->size - start);
      if (out->size > start + LONGEST_PART) {
        out->size = start + LONGEST_PART;
        put_text(out, "...");
      }
    }
  }
  va_end(rest);
}
