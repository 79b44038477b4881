// Debug info for an older release, node by node: kinds, fields and DWARF names that it lacks.
#include "convert/debug/pool_edit.h"
#include "convert/steps.h"

// Each dialect gives way to an older one of its language. The others stay, as numbers.
static const struct {
  uint16_t language;
  uint16_t older;
} older_languages[] = {
    {DW_LANG_C17, DW_LANG_C11},
    {DW_LANG_C_plus_plus_17, DW_LANG_C_plus_plus_14},
    {DW_LANG_C_plus_plus_20, DW_LANG_C_plus_plus_14},
    {DW_LANG_Fortran18, DW_LANG_Fortran08},
    {DW_LANG_Ada2005, DW_LANG_Ada95},
    {DW_LANG_Ada2012, DW_LANG_Ada95},
};

// The languages whose code is not called what their name is.
static const struct {
  uint16_t name;
  uint16_t language;
} language_codes[] = {
    {DW_LNAME_Ada, DW_LANG_Ada95},         {DW_LNAME_Cobol, DW_LANG_Cobol85},
    {DW_LNAME_Fortran, DW_LANG_Fortran90}, {DW_LNAME_Pascal, DW_LANG_Pascal83},
    {DW_LNAME_OpenCL_C, DW_LANG_OpenCL},
};

// Tags that a kind of node could not always have.
static const struct {
  NodeKind kind;
  uint16_t tag;
  uint16_t older;
  Releases releases;
} older_tags[] = {
    {NODE_DERIVED_TYPE, DW_TAG_variable, DW_TAG_member, WITH_VARIABLE_MEMBERS},
    {NODE_DERIVED_TYPE, DW_TAG_template_alias, DW_TAG_typedef, WITH_TEMPLATE_ALIASES},
    {NODE_DERIVED_TYPE, DW_TAG_LLVM_ptrauth_type, DW_TAG_typedef, WITH_PTRAUTH_TYPES},
    {NODE_COMPOSITE_TYPE, DW_TAG_variant, DW_TAG_structure_type, WITH_VARIANTS},
    {NODE_COMPOSITE_TYPE, DW_TAG_namelist, DW_TAG_structure_type, WITH_NAMELISTS},
    {NODE_DERIVED_TYPE, DW_TAG_immutable_type, DW_TAG_const_type, WITH_IMMUTABLE_TYPES},
    {NODE_DERIVED_TYPE, DW_TAG_set_type, DW_TAG_typedef, WITH_SET_TYPES},
    {NODE_BASIC_TYPE, DW_TAG_string_type, DW_TAG_base_type, WITH_STRING_TYPES},
};

static uint64_t language_for_name(Conversion *conversion, uint64_t name) {
  for (size_t i = 0; i < COUNT_OF(language_codes); i++) {
    if (language_codes[i].name == name)
      return language_codes[i].language;
  }
  Str text = str_of(keyword_text(GROUP_DW_LNAME, name));
  str_consume(&text, STR("DW_LNAME_"));
  Buffer code = {.arena = conversion->arena};
  put_text(&code, "DW_LANG_");
  put_str(&code, text);
  const Keyword *const word = keyword_named(GROUP_DW_LANG, buffer_str(&code));
  return word ? word->value : DW_LANG_C;
}

static uint64_t convert_language(Conversion *conversion, const Node *node, uint64_t language) {
  const uint64_t name = node_number(node, FIELD_SOURCE_LANGUAGE_NAME);
  if (name && !target_in(conversion, field_of(NODE_COMPILE_UNIT, FIELD_SOURCE_LANGUAGE_NAME)->releases))
    language = language_for_name(conversion, name);
  for (size_t i = 0; i < COUNT_OF(older_languages); i++) {
    if (older_languages[i].language == language &&
        !keyword_for(GROUP_DW_LANG, language, ONLY(conversion->target))) {
      convert_drop(conversion, "the dialect", keyword_text(GROUP_DW_LANG, language));
      return older_languages[i].older;
    }
  }
  return language;
}

static uint64_t convert_tag(Conversion *conversion, const Node *node) {
  for (size_t i = 0; i < COUNT_OF(older_tags); i++) {
    if (older_tags[i].tag == node->tag && older_tags[i].kind == node->kind &&
        !target_in(conversion, older_tags[i].releases)) {
      convert_drop(conversion, "the tag", keyword_text(GROUP_DW_TAG, node->tag));
      return older_tags[i].older;
    }
  }
  return node->tag;
}

static uint64_t without_lacking_bits(Conversion *conversion, KeywordGroup group, uint64_t bits) {
  const KeywordRange words = bits ? keywords_in(group) : (KeywordRange){0};
  for (const Keyword *word = words.first; word != words.end; word++) {
    if ((bits & word->value) && !target_in(conversion, word->releases) &&
        !keyword_for(group, word->value, ONLY(conversion->target))) {
      convert_drop(conversion, "the debug-info flag", word->text);
      bits &= ~(uint64_t)word->value;
    }
  }
  return bits;
}

// A count of -1 is the older way to say that it is not known.
static MdId count_if_needed(const Conversion *conversion, const Node *subrange) {
  if (node_ref(subrange, FIELD_UPPER_BOUND) || target_in(conversion, WITH_UNBOUNDED_SUBRANGES))
    return MD_NONE;
  return md_wrap(constant_int(conversion->module, TY_I64, -1));
}

// For a variable that lists.c could not take out of use.
static MdId name_if_needed(const Conversion *conversion, const Node *node, const FieldInfo *field) {
  if (node->kind != NODE_GLOBAL_VARIABLE || field->name != FIELD_NAME ||
      target_in(conversion, WITH_NAMELESS_VARIABLES))
    return MD_NONE;
  return md_string(module_intern(conversion->module, STR("unnamed")));
}

static bool target_has_value(const Conversion *conversion, const FieldInfo *field, uint64_t value) {
  // LLVM 7 says these two with other fields.
  if (!target_in(conversion, field->releases) && field->form != FORM_SP_FLAGS &&
      field->form != FORM_NAME_TABLE)
    return value == field->initial;
  if (field->form == FORM_SIZE && value && !target_in(conversion, WITH_SIZES_AS_METADATA))
    return constant_as_unsigned(conversion->module, md_unwrap((MdId)value), &(uint64_t){0});
  return field->form != FORM_NAME_TABLE || keyword_for(GROUP_NAME_TABLE, value, ONLY(conversion->target));
}

static uint64_t convert_field(Conversion *conversion, const Node *node, const FieldInfo *field,
                              uint64_t value) {
  if (!target_has_value(conversion, field, value)) {
    convert_drop(conversion, "the debug-info field", field_names[field->name].text);
    return field->initial;
  }
  switch (field->form) {
  case FORM_BOUND: return field->name == FIELD_COUNT && !value ? count_if_needed(conversion, node) : value;
  case FORM_STRING: return value ? value : name_if_needed(conversion, node, field);
  case FORM_TAG: return convert_tag(conversion, node);
  case FORM_LANGUAGE: return convert_language(conversion, node, value);
  case FORM_FLAGS:
  case FORM_SP_FLAGS:
    return without_lacking_bits(conversion, (KeywordGroup)form_info[field->form].group, value);
  default: return value;
  }
}

// Keeps the fields that the two kinds share.
static NodeDraft as_kind(Conversion *conversion, const Node *node, NodeKind kind, uint16_t tag) {
  convert_drop(conversion, "the details of", node_info[node->kind].keyword);
  NodeDraft draft = node_draft(kind, node->pos);
  draft.distinct = node->distinct;
  for (const FieldInfo *field = fields_begin(kind); field < fields_end(kind); field++) {
    const FieldInfo *const same = field_of((NodeKind)node->kind, (Field)field->name);
    if (same)
      draft_put(&draft, field, node_get(node, same));
  }
  draft.tag = tag;
  return draft;
}

// A subrange type that bounds an array has been marked as a plain subrange; see lists.c.
static NodeDraft older_kind(Conversion *conversion, const Node *node) {
  if (node->kind == NODE_FIXED_POINT_TYPE)
    return as_kind(conversion, node, NODE_BASIC_TYPE, node->tag);
  if (node->kind == NODE_STRING_TYPE)
    return as_kind(conversion, node, NODE_BASIC_TYPE, DW_TAG_base_type);
  if (node->kind == NODE_COMMON_BLOCK)
    return as_kind(conversion, node, NODE_NAMESPACE, 0);
  if (node->kind == NODE_GENERIC_SUBRANGE)
    return node_draft(NODE_SUBRANGE, node->pos);
  if (node->tag == DW_TAG_array_type)
    return as_kind(conversion, node, NODE_SUBRANGE, 0);
  return as_kind(conversion, node, NODE_DERIVED_TYPE, DW_TAG_typedef);
}

// What convert_field may change in a kind of node.
typedef struct Changeable {
  uint64_t rows;      // of its fields, as bits
  uint64_t even_if_0; // those of them that it may change although they are 0
  uint32_t smallest;  // a node with fewer words has nothing to change
} Changeable;

static bool has_all_words(const Conversion *conversion, KeywordGroup group) {
  const KeywordRange words = keywords_in(group);
  for (const Keyword *word = words.first; word != words.end; word++) {
    if (!target_in(conversion, word->releases))
      return false;
  }
  return true;
}

static bool stays_as_it_is(const Conversion *conversion, NodeKind kind, const FieldInfo *field) {
  if (!target_in(conversion, field->releases))
    return false;
  if (field->form == FORM_FLAGS || field->form == FORM_SP_FLAGS)
    return has_all_words(conversion, (KeywordGroup)form_info[field->form].group);
  return field->form == FORM_REF || (field->form >= FORM_BOOL && field->form <= FORM_U64) ||
         (field->form == FORM_STRING && kind != NODE_GLOBAL_VARIABLE);
}

static Changeable changeable_fields(const Conversion *conversion, NodeKind kind) {
  Changeable found = {.smallest = UINT32_MAX};
  for (const FieldInfo *field = fields_begin(kind); field < fields_end(kind); field++) {
    if (stays_as_it_is(conversion, kind, field))
      continue;
    const uint64_t row = 1ULL << (field - fields_begin(kind));
    const bool even_if_0 = field->initial || field->form == FORM_BOUND || field->form == FORM_LANGUAGE ||
                           field->form == FORM_TAG ||
                           (field->form == FORM_STRING && kind == NODE_GLOBAL_VARIABLE);
    found.rows |= row;
    found.even_if_0 |= even_if_0 ? row : 0;
    found.smallest = even_if_0 ? 0 : min_u32(found.smallest, field->slot + 1U);
  }
  return found;
}

static void set_field(PoolEdit *edit, uint32_t index, const FieldInfo *field, uint64_t value) {
  Node *const node = pool_node(edit->pool, index);
  if (value || field->form == FORM_TAG) {
    NodeDraft draft = node_draft_from(node);
    draft_put(&draft, field, value);
    redefine_node(edit, index, &draft);
    return;
  }
  for (uint32_t slot = field->slot;
       slot <= field->slot + (uint32_t)(field->form == FORM_U64) && slot < node->size; slot++)
    node->words[slot] = 0;
  while (node->size && !node->words[node->size - 1])
    node->size--;
}

// Each field is judged by the node as it was.
static void convert_fields(PoolEdit *edit, uint32_t index, const Changeable *changeable) {
  const Node *const node = pool_node(edit->pool, index);
  const FieldInfo *const fields = fields_begin((NodeKind)node->kind);
  uint64_t values[64];
  uint64_t changed = 0;
  for (uint64_t rows = changeable->rows; rows; rows &= rows - 1) {
    const uint32_t row = lowest_bit(rows);
    const uint64_t value = node_get(node, &fields[row]);
    if (!value && !(changeable->even_if_0 >> row & 1))
      continue;
    values[row] = convert_field(edit->conversion, node, &fields[row], value);
    changed |= (uint64_t)(values[row] != value) << row;
  }
  for (; changed; changed &= changed - 1)
    set_field(edit, index, &fields[lowest_bit(changed)], values[lowest_bit(changed)]);
}

static void fit_to_old_release(PoolEdit *edit, uint32_t index) {
  const Node *const node = pool_node(edit->pool, index);
  if (node->kind <= NODE_GENERIC) // these have no fields to fit
    return;
  const NodeDraft before = node_draft_from(node);
  NodeDraft draft = before;
  fit_old_node(edit->conversion, edit->body, node, &draft);
  if (memcmp(draft.words, before.words, sizeof draft.words) != 0)
    redefine_node(edit, index, &draft);
}

static bool convert_pool(PoolEdit *edit) {
  const Changeable *const by_kind = edit->context;
  Conversion *const conversion = edit->conversion;
  for (uint32_t i = 0; i < edit->pool->offsets.count; i++) {
    Node *const node = pool_node(edit->pool, i);
    conversion->site = site_at(node->pos);
    if (node->kind == NODE_ASSIGN_ID && !target_in(conversion, node_info[node->kind].releases)) {
      node->kind = NODE_TUPLE;
    } else if (node->kind == NODE_ARG_LIST && !target_in(conversion, node_info[node->kind].releases)) {
      *node = (Node){.kind = NODE_TUPLE, .pos = node->pos}; // expressions.c has taken it out of use
    } else if (node->kind && !target_in(conversion, node_info[node->kind].releases)) {
      const NodeDraft draft = older_kind(conversion, node);
      redefine_node(edit, i, &draft);
    }
    if (!target_in(conversion, SINCE_BASE))
      fit_to_old_release(edit, i);
    const Node *const fitted = pool_node(edit->pool, i);
    if (fitted->size >= by_kind[fitted->kind].smallest)
      convert_fields(edit, i, &by_kind[fitted->kind]);
  }
  return true;
}

void convert_debug_fields(Conversion *conversion) {
  Changeable changeable[NODE_KIND_COUNT];
  for (uint32_t kind = 0; kind < NODE_KIND_COUNT; kind++)
    changeable[kind] = changeable_fields(conversion, (NodeKind)kind);
  convert_each_pool(conversion, convert_pool, changeable);
}
