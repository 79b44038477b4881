// The fields of debug-info nodes, as nodes.def describes them.
#include "text/read/usual.h"

#include "text/field_labels.h"
#include "text/scan.h"

// What report_construct calls each.
static const char field_constructs[FIELD_NAME_COUNT][48] = {
#define FIELD_NAME(id, keyword) [FIELD_##id] = "the field `" keyword "` here",
#include "lang/field_names.def"
};

typedef struct FieldsRead {
  NodeDraft *draft;
  const FieldInfo *first;
  const FieldInfo *end;
  uint32_t seen; // a bit for each row
} FieldsRead;

static const char *kind_name(const FieldsRead *read) { return node_info[read->draft->kind].keyword; }
static const char *field_name(const FieldInfo *field) { return field_names[field->name].text; }

static bool was_seen(const FieldsRead *read, Field name) {
  return read->seen >> (field_of(read->draft->kind, name) - read->first) & 1;
}

static uint32_t *word_of(const FieldsRead *read, Field name) {
  return &read->draft->words[field_of(read->draft->kind, name)->slot];
}

static COLD _Noreturn void fail_unknown_field(Parser *p, const FieldsRead *read) {
  if (!at(p, TOKEN_LABEL))
    fail_expected(p, "the name of a field and a colon");
  complain(p, RULE_NODE_FIELD, here(p), "!%s has no field `%S`", kind_name(read), token(p)->text);
  Guess guess = guess_for(token(p)->text);
  for (const FieldInfo *field = read->first; field < read->end; field++)
    guess_offer(&guess, str_of(field_name(field)));
  report_guess(p->findings, &guess, "`", "`");
  guard_fail();
}

// Fields nearly always come in the order of the table, so the search starts after the last one.
static const FieldInfo *find_field(Parser *p, const FieldsRead *read, const FieldInfo *field) {
  const Str name = token(p)->text;
  for (ptrdiff_t left = at(p, TOKEN_LABEL) ? read->end - read->first : 0; left > 0; left--, field++) {
    field = field == read->end ? read->first : field;
    const FieldName *const known = &field_names[field->name];
    if (keys_equal(name, (Str){known->text, known->length}))
      return field;
  }
  fail_unknown_field(p, read);
}

static MdId parse_ref(Parser *p, const FieldInfo *field) {
  if (LIKELY(!at_word(p, "null")))
    return parse_metadata(p);
  if (field->traits & NOT_NULL)
    fail(p, RULE_NODE_FIELD, here(p), "`%s` needs a node here, not null", field_name(field));
  advance(p);
  return MD_NONE;
}

static MdId parse_string_field(Parser *p, const FieldInfo *field) {
  const Pos pos = here(p);
  const StrId text = parse_interned_string(p);
  if (!text && (field->traits & NOT_NULL))
    fail(p, RULE_NODE_FIELD, pos, "`%s` needs some text here", field_name(field));
  return text || field->form == FORM_SOURCE ? md_string(text) : MD_NONE;
}

static MdId parse_size(Parser *p, const FieldInfo *field) {
  if (!at(p, TOKEN_INTEGER)) {
    needs(p, WITH_SIZES_AS_METADATA, "metadata as a size or offset");
    return parse_ref(p, field);
  }
  const uint64_t bits = parse_unsigned(p, UINT64_MAX);
  // Where a size is metadata, a node with `size: 0` differs from one without.
  const bool is_kept = bits || (p->file->readers & WITH_SIZES_AS_METADATA);
  return is_kept ? md_wrap(small_integer(p, TY_I64, (int64_t)bits)) : MD_NONE;
}

static MdId parse_bound(Parser *p, const FieldInfo *field) {
  if (!at(p, TOKEN_INTEGER) || field->name == FIELD_BIT_STRIDE)
    return parse_ref(p, field);
  const Pos pos = here(p);
  const bool is_count = field->name == FIELD_COUNT && field->form == FORM_BOUND;
  const int64_t bound = parse_signed(p, is_count ? -1 : INT64_MIN, INT64_MAX);
  if (field->form == FORM_EXPR_BOUND)
    return signed_expression(p, pos, bound);
  return md_wrap(small_integer(p, TY_I64, bound));
}

// As in LLVM, it has the fewest bits that hold it. `with_sign` keeps one for the sign of a positive number.
static MdId narrowest_integer(Parser *p, BigInt number, bool with_sign) {
  const uint32_t bits = bigint_signed_bits(number) - (!with_sign && !bigint_is_negative(number));
  return md_wrap(constant_wide_int(p->module, type_integer(p->module, max_u32(bits, 1)), number));
}

static MdId parse_wide(Parser *p, const FieldInfo *field) {
  if (!at(p, TOKEN_INTEGER))
    fail_expected(p, "an integer");
  Scratch scratch;
  const MdId md =
      narrowest_integer(p, token_bigint(scratch_open(&scratch), token(p)), field->name == FIELD_VALUE);
  scratch_close(&scratch);
  advance(p);
  return md;
}

static uint64_t parse_number(Parser *p, const FieldInfo *field) {
  const FormInfo *const form = &form_info[field->form];
  if (!form->group || (at(p, TOKEN_INTEGER) && field->form != FORM_CHECKSUM))
    return parse_unsigned(p, form->maximum);
  uint32_t value = 0;
  if (!accept_in(p, (KeywordGroup)form->group, &value))
    fail_expected_in(p, (KeywordGroup)form->group,
                     findings_format(p->findings, "a value of `%s`, such as %s", field_name(field),
                                     keywords_in((KeywordGroup)form->group).first[1].text));
  return value;
}

static uint64_t parse_flag_set(Parser *p, const FieldInfo *field) {
  uint64_t flags = 0;
  do
    flags |= parse_number(p, field);
  while (accept(p, '|'));
  return flags;
}

static bool parse_bool(Parser *p) {
  if (accept_word(p, "true"))
    return true;
  if (!accept_word(p, "false"))
    fail_expected(p, "`true` or `false`");
  return false;
}

static uint64_t parse_field_value(Parser *p, const FieldInfo *field) {
  switch (field->form) {
  case FORM_REF: return parse_ref(p, field);
  case FORM_STRING:
  case FORM_SOURCE: return parse_string_field(p, field);
  case FORM_SIZE: return parse_size(p, field);
  case FORM_BOUND:
  case FORM_TYPED_BOUND:
  case FORM_EXPR_BOUND: return parse_bound(p, field);
  case FORM_WIDE: return parse_wide(p, field);
  case FORM_LIST: parse_tuple_elements(p); return MD_NONE;
  case FORM_BOOL: return parse_bool(p);
  case FORM_I32: return (uint32_t)parse_signed(p, INT32_MIN, INT32_MAX);
  case FORM_OPTIONAL:
  case FORM_ENUM_KIND: return parse_number(p, field) + 1;
  case FORM_FLAGS:
  case FORM_SP_FLAGS: return parse_flag_set(p, field);
  default: return parse_number(p, field);
  }
}

static void require_distinct(Parser *p, const FieldsRead *read, const char *which) {
  if (!read->draft->distinct)
    fail(p, RULE_NODE_FIELD, read->draft->pos, "a !%s%s must be `distinct`", kind_name(read), which);
}

static void finish_subprogram(Parser *p, const FieldsRead *read) {
  uint32_t *const flags = word_of(read, FIELD_SP_FLAGS);
  if (!was_seen(read, FIELD_SP_FLAGS)) {
    const bool is_definition = !was_seen(read, FIELD_IS_DEFINITION) || *word_of(read, FIELD_IS_DEFINITION);
    *flags = *word_of(read, FIELD_VIRTUALITY) | (is_definition ? SP_FLAG_DEFINITION : 0) |
             (*word_of(read, FIELD_IS_LOCAL) ? SP_FLAG_LOCAL_TO_UNIT : 0) |
             (*word_of(read, FIELD_IS_OPTIMIZED) ? SP_FLAG_OPTIMIZED : 0);
  }
  for (const FieldInfo *field = read->end - 1; field->traits & INPUT_ONLY; field--)
    draft_put(read->draft, field, 0);
  if (*flags & SP_FLAG_DEFINITION)
    require_distinct(p, read, " that is a definition");
  if (!*word_of(read, FIELD_TYPE))
    report_construct(p->findings, read->draft->pos, WITH_TYPELESS_SUBPROGRAMS,
                     "a !DISubprogram without a type");
}

static void finish_unit(Parser *p, const FieldsRead *read) {
  const Pos pos = read->draft->pos;
  require_distinct(p, read, "");
  const Keyword *const table =
      keyword_for(GROUP_NAME_TABLE, *word_of(read, FIELD_NAME_TABLE_KIND), ALL_RELEASES);
  report_construct(p->findings, pos, table->releases, table->text); // it may have been given as a number
  if (was_seen(read, FIELD_LANGUAGE) == was_seen(read, FIELD_SOURCE_LANGUAGE_NAME))
    fail(p, RULE_NODE_FIELD, pos, "a !DICompileUnit needs either `language` or `sourceLanguageName`");
  if (was_seen(read, FIELD_DIALECT) && !*word_of(read, FIELD_DIALECT))
    fail(p, RULE_NODE_FIELD, pos, "`dialect` cannot be 0; leave it out for none");
  if (was_seen(read, FIELD_SOURCE_LANGUAGE_VERSION) && was_seen(read, FIELD_LANGUAGE))
    fail(p, RULE_NODE_FIELD, pos, "`sourceLanguageVersion` goes only with `sourceLanguageName`");
}

static void finish_enumerator(Parser *p, const FieldsRead *read) {
  uint32_t *const value = word_of(read, FIELD_VALUE);
  const BigInt number = constant_bigint(constant_at(p->module, md_unwrap((MdId)*value)));
  if (!*word_of(read, FIELD_IS_UNSIGNED))
    return;
  if (bigint_is_negative(number))
    fail(p, RULE_NODE_FIELD, read->draft->pos, "this enumerator is unsigned, but its value is negative");
  *value = narrowest_integer(p, number, false);
}

// Without a key there is no pointer authentication.
static void finish_derived_type(Parser *p, const FieldsRead *read) {
  const uint32_t key = *word_of(read, FIELD_PTR_AUTH_KEY);
  if (key > LARGEST_PTR_AUTH_KEY)
    fail(p, RULE_LITERAL, read->draft->pos, "`ptrAuthKey` is from 0 to %u, not %u", LARGEST_PTR_AUTH_KEY,
         key);
  for (const FieldInfo *field = field_of(NODE_DERIVED_TYPE, FIELD_PTR_AUTH_KEY); !key && field < read->end;
       field++)
    draft_put(read->draft, field, 0);
}

static void finish_node(Parser *p, const FieldsRead *read) {
  const Pos pos = read->draft->pos;
  switch (read->draft->kind) {
  case NODE_SUBPROGRAM: finish_subprogram(p, read); break;
  case NODE_COMPILE_UNIT: finish_unit(p, read); break;
  case NODE_ENUMERATOR: finish_enumerator(p, read); break;
  case NODE_DERIVED_TYPE: finish_derived_type(p, read); break;
  case NODE_ASSIGN_ID: require_distinct(p, read, ""); break;
  case NODE_FILE:
    if (was_seen(read, FIELD_CHECKSUM) != was_seen(read, FIELD_CHECKSUMKIND))
      fail(p, RULE_NODE_FIELD, pos, "a !DIFile has both `checksumkind` and `checksum`, or neither");
    break;
  case NODE_GLOBAL_VARIABLE:
    if (!was_seen(read, FIELD_NAME))
      report_construct(p->findings, pos, WITH_NAMELESS_VARIABLES, "a !DIGlobalVariable without a name");
    break;
  default: break;
  }
}

// Fields nearly always follow as `, name: ` in the order of the table, which can be seen without reading
// tokens. So can the commonest values. These functions return the end of the value at `text`.

static NOINLINE const char *take_any_value(Parser *p, NodeDraft *draft, Field name, const char *text) {
  const FieldInfo *const field = field_of(draft->kind, name);
  lexer_seek(&p->lexer, text);
  draft_put(draft, field, parse_field_value(p, field));
  return token(p)->start;
}

static inline bool ends_value(const char *at) { return at && (*at == ',' || *at == ')'); }

// Null if it is not that simple, here and in those that follow.
static NOINLINE const char *take_field_number(uint32_t *word, const char *text) {
  const char *const end = text + scan_digits(text, word);
  return end > text && ends_value(end) ? end : NULL;
}

static NOINLINE const char *take_field_node(const Parser *p, uint32_t *word, const char *text) {
  return take_plain_node(p, text, (MdId *)word);
}

static NOINLINE const char *take_string(const Parser *p, uint32_t *word, const char *text) {
  const char *const quote = *text == '"' ? SKIP_TO(text + 1, "\"\\") : text;
  if (quote <= text + 1 || *quote != '"' || quote[1] == ':')
    return NULL;
  *word = md_string((StrId)intern_borrowed(&p->module->tables->strings, str_between(text + 1, quote)));
  return quote + 1;
}

// A keyword that has been seen before. Flags may have several.
static NOINLINE const char *take_keywords(Parser *p, FieldForm form, uint32_t *word, const char *text) {
  for (*word = 0;; text += strlen(" | ")) {
    const Str name = str_between(text, skip_class(text, CHAR_NAME));
    const Meaning *const meaning = meaning_at_hand(&p->lexer.meanings, name);
    const Keyword *const keyword = meaning ? meaning_in(meaning, (KeywordGroup)form_info[form].group) : NULL;
    if (!keyword)
      return NULL;
    report_construct(p->findings, pos_of(p, text), keyword->releases, keyword->text);
    *word |= keyword->value;
    text += name.size;
    if (form == FORM_TAG || !pass(text, " | "))
      return ends_value(text) ? text : NULL;
  }
}

static NOINLINE const char *take_size(Parser *p, uint32_t *word, const char *text) {
  uint32_t bits = 0;
  text = take_field_number(&bits, text);
  *word = text && bits ? md_wrap(small_integer(p, TY_I64, bits)) : MD_NONE;
  return bits ? text : NULL;
}

static NOINLINE const char *take_tag(Parser *p, NodeDraft *draft, const char *text) {
  uint32_t tag = 0;
  text = take_keywords(p, FORM_TAG, &tag, text);
  draft->tag = (uint16_t)tag;
  return text;
}

static ALWAYS_INLINE const char *take_value(Parser *p, NodeDraft *draft, FieldInfo field, const char *text) {
  uint32_t *const word = &draft->words[field.slot];
  const char *end = NULL;
  if (field.form == FORM_REF)
    end = take_field_node(p, word, text);
  else if (field.form == FORM_STRING)
    end = take_string(p, word, text);
  else if (field.form == FORM_U8 || field.form == FORM_U16 || field.form == FORM_U32 ||
           field.form == FORM_U64)
    end = take_field_number(word, text);
  else if (field.form == FORM_FLAGS || field.form == FORM_SP_FLAGS)
    end =
        is_digit(*text) ? take_field_number(word, text) : take_keywords(p, (FieldForm)field.form, word, text);
  else if (field.form == FORM_TAG)
    end = take_tag(p, draft, text);
  else if (field.form == FORM_SIZE)
    end = take_size(p, word, text);
  const bool fits =
      end && (field.form != FORM_U16 || *word <= UINT16_MAX) && (field.form != FORM_U8 || *word <= UINT8_MAX);
  return LIKELY(fits) ? end : take_any_value(p, draft, (Field)field.name, text);
}

typedef struct UsualFields {
  const char *label; // where the next one would be
  const char *end;   // of the last value
  uint32_t seen;
  uint32_t row;
} UsualFields;

static ALWAYS_INLINE void take_if_next(Parser *p, NodeDraft *draft, UsualFields *usual, FieldInfo field) {
  static const char no_label[sizeof field_labels[0]];
  const size_t length = strlen(field_labels[field.name]);
  if (!memcmp(usual->label, field_labels[field.name], length)) {
    if (field.releases != ALL_RELEASES)
      report_construct(p->findings, pos_of(p, usual->label), field.releases, field_constructs[field.name]);
    usual->end = take_value(p, draft, field, usual->label + length);
    usual->label = memcmp(usual->end, ", ", 2) == 0 ? usual->end + 2 : no_label;
    usual->seen |= 1U << usual->row;
  }
  usual->row++;
}

// From after the `(`. Returns the rows that it has taken.
static uint32_t take_usual_fields(Parser *p, NodeDraft *draft, const char **at) {
  UsualFields usual = {*at, *at, 0, 0};
  switch (draft->kind) {
  default:
#define EACH_FIELD(field) take_if_next(p, draft, &usual, field);
#include "lang/node_cases.def"
  }
  *at = usual.end;
  return usual.seen;
}

const char *take_fields(Parser *p, const char *at, NodeDraft *draft) {
  at = pass(at, "(");
  const uint32_t seen = at ? take_usual_fields(p, draft, &at) : 0;
  at = pass(at, ")");
  if (!at || required_fields(draft->kind) & ~seen)
    return NULL;
  finish_node(p, &(FieldsRead){draft, fields_begin(draft->kind), fields_end(draft->kind), seen});
  return at;
}

static const FieldInfo *parse_field(Parser *p, FieldsRead *read, const FieldInfo *expected) {
  const FieldInfo *const field = find_field(p, read, expected);
  if (UNLIKELY(read->seen >> (field - read->first) & 1))
    fail(p, RULE_NODE_FIELD, here(p), "the field `%s` is given twice", field_name(field));
  needs(p, field->releases, field_constructs[field->name]);
  advance(p);
  read->seen |= 1U << (field - read->first);
  draft_put(read->draft, field, parse_field_value(p, field));
  return field;
}

void parse_fields(Parser *p, NodeDraft *draft) {
  Pos close = here(p);
  if (UNLIKELY(!at(p, '(')))
    fail_expected_token(p, '(');
  const char *rest = token(p)->end;
  FieldsRead read = {draft, fields_begin(draft->kind), fields_end(draft->kind),
                     take_usual_fields(p, draft, &rest)};
  lexer_seek(&p->lexer, rest);
  const FieldInfo *field = read.first + bit_length(read.seen);
  close = read.seen ? here(p) : close;
  for (bool more = read.seen ? list_continues(p, ')') : list_begins(p, ')'); more;
       more = list_continues(p, ')')) {
    field = parse_field(p, &read, field) + 1;
    close = here(p);
  }
  const uint32_t lacking = required_fields(draft->kind) & ~read.seen;
  if (UNLIKELY(lacking))
    fail(p, RULE_NODE_FIELD, close, "this !%s lacks the field `%s`", kind_name(&read),
         field_name(read.first + lowest_bit(lacking)));
  finish_node(p, &read);
}
