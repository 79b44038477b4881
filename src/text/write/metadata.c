// Metadata: references, nodes as nodes.def describes them, named metadata and attachments.
#include "text/write/pen.h"

#include "ir/di_expression.h"
#include "text/field_labels.h"
#include "text/write/stable.h"

static char *write_node(Printer *p, char *pen, const Node *node);

void print_node(Printer *p, const Node *node) { put_pen_down(p, write_node(p, take_pen(p), node)); }

static NOINLINE void print_unnumbered(Printer *p, const Node *node) {
  if (node_is_inline(node)) {
    print_node(p, node);
    return;
  }
  print_char(p, '!');
  print_text(p, node_info[node->kind].keyword);
  print_text(p, node->kind == NODE_TUPLE ? "{...}" : "(...)");
}

void print_metadata(Printer *p, MdId md) {
  const uint32_t number = node_number_of(p, md);
  if (LIKELY(number)) {
    print_char(p, '!');
    print_number(p, number - 1);
  } else if (md_is_node(md) && p->stable) {
    print_stable_reference(p, md);
  } else if (md_is_node(md)) {
    print_unnumbered(p, md_node(p->module, p->body, md));
  } else if (md_is_string(md)) {
    print_char(p, '!');
    print_quoted(p, (StrId)md_index(md));
  } else if (md) {
    print_typed_value(p, md_unwrap(md));
  } else {
    print_text(p, "null");
  }
}

static char *write_operands(Printer *p, char *pen, const Node *node, uint32_t first) {
  for (uint32_t i = first; i < node->size; i++)
    pen = write_text(write_metadata(p, pen, (MdId)node->words[i]), ", ");
  return pen - (first < node->size ? strlen(", ") : 0);
}

// One that is not well-formed is printed as plain numbers.
static void print_expression(Printer *p, const Node *node) {
  const bool valid = node->size && prints_for(p, expression_judge(node).valid);
  uint32_t operation = 0; // the index of the last one
  for (uint32_t i = 0; i < expression_length(node); i++) {
    if (i > 0)
      print_text(p, ", ");
    if (i == operation + operation_size(expression_element(node, operation)))
      operation = i;
    if (valid && i == operation)
      print_keyword(p, GROUP_DW_OP, expression_element(node, i));
    else if (valid && i == operation + 2 && expression_element(node, operation) == DW_OP_LLVM_convert)
      print_keyword(p, GROUP_DW_ATE, expression_element(node, i));
    else
      print_number(p, expression_element(node, i));
  }
}

static void print_flag_set(Printer *p, KeywordGroup group, uint64_t flags) {
  uint32_t *const id = hash_map_slot(p->arena, &p->flag_set_ids, flags << 8 | group);
  if (!*id)
    *id = p->flag_set_ids.count;
  if (print_memo(p, &p->flag_sets, *id))
    return;
  const size_t start = p->out.size;
  const uint64_t unnamed = print_keyword_set(p, group, flags, " | ");
  if (unnamed && unnamed != flags)
    print_text(p, " | ");
  if (unnamed || !flags)
    print_number(p, unnamed);
  remember(p, &p->flag_sets, *id, start);
}

static void print_wide(Printer *p, const Node *node, MdId md) {
  if (constant_kind(p->module, md_unwrap(md)) != CONSTANT_INT) {
    print_char(p, '0');
    return;
  }
  const Constant *const constant = constant_at(p->module, md_unwrap(md));
  BigInt number = constant_bigint(constant);
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  if (wide_field_is_unsigned(node) && bigint_is_negative(number))
    number = bigint_wrap_unsigned(arena, number, (uint32_t)type_at(p->module, constant->type)->size);
  print_bigint(p, number);
  scratch_close(&scratch);
}

// The number that a field holds in place of metadata, if it holds one.
static bool bare_number(const Printer *p, FieldForm form, MdId md, int64_t *number) {
  if (form == FORM_SIZE)
    return constant_as_unsigned(p->module, md_unwrap(md), (uint64_t *)number);
  if (form == FORM_BOUND)
    return constant_as_signed(p->module, md_unwrap(md), number);
  const Node *const node = form == FORM_EXPR_BOUND ? md_node(p->module, p->body, md) : NULL;
  if (!node || node->kind != NODE_EXPRESSION || expression_length(node) != 2 ||
      expression_element(node, 0) != DW_OP_consts)
    return false;
  *number = (int64_t)expression_element(node, 1);
  return true;
}

static void print_number_or_metadata(Printer *p, FieldForm form, MdId md) {
  int64_t number = 0;
  if (!bare_number(p, form, md, &number))
    print_metadata(p, md);
  else if (form == FORM_SIZE)
    print_number(p, (uint64_t)number);
  else
    put_signed(&p->out, number);
}

static NOINLINE char *write_reference(Printer *p, char *pen, MdId md) { return write_metadata(p, pen, md); }

static NOINLINE char *write_field_number(Printer *p, char *pen, uint64_t n) {
  return write_number(p, pen, n);
}

static NOINLINE char *write_string(Printer *p, char *pen, MdId md) {
  return WITHOUT_PEN(p, pen, spell_quoted(&p->out, md_text(p->module, md)));
}

static NOINLINE char *write_other_form(Printer *p, char *pen, const Node *node, FieldForm form,
                                       uint64_t value) {
  const KeywordGroup group = (KeywordGroup)form_info[form].group;
  switch (form) {
  case FORM_SIZE:
  case FORM_BOUND:
  case FORM_EXPR_BOUND: return WITHOUT_PEN(p, pen, print_number_or_metadata(p, form, (MdId)value));
  case FORM_WIDE: return WITHOUT_PEN(p, pen, print_wide(p, node, (MdId)value));
  case FORM_BOOL:
    return value ? write_text(keep_room(p, pen), "true") : write_text(keep_room(p, pen), "false");
  case FORM_I32: return WITHOUT_PEN(p, pen, put_signed(&p->out, (int32_t)value));
  case FORM_FLAGS:
  case FORM_SP_FLAGS: return WITHOUT_PEN(p, pen, print_flag_set(p, group, value));
  default: return write_keyword(p, pen, group, value - (form == FORM_ENUM_KIND));
  }
}

static ALWAYS_INLINE char *write_field_value(Printer *p, char *pen, const Node *node, FieldInfo field,
                                             uint64_t value) {
  switch (field.form) {
  case FORM_REF:
  case FORM_TYPED_BOUND: return write_reference(p, pen, (MdId)value);
  case FORM_STRING:
  case FORM_SOURCE: return write_string(p, pen, (MdId)value);
  case FORM_LIST:
    return write_text(write_operands(p, write_text(keep_room(p, pen), "{"), node, field.slot), "}");
  case FORM_U8:
  case FORM_U16:
  case FORM_U32:
  case FORM_U64: return write_field_number(p, pen, value);
  case FORM_OPTIONAL: return write_field_number(p, pen, value - 1);
  default: return write_other_form(p, pen, node, (FieldForm)field.form, value);
  }
}

static bool is_rational(const Node *node) { return node_number(node, FIELD_KIND) == FIXED_POINT_RATIONAL; }

// For the fields that depend on another, or that are zero in a way of their own.
static NOINLINE bool special_field_is_shown(const Printer *p, const Node *node, Field name, uint64_t value) {
  const FieldInfo *const field = field_of((NodeKind)node->kind, name);
  if (!prints_for(p, field->releases))
    return false;
  switch (name) {
  case FIELD_SIZE:
  case FIELD_OFFSET: return value && !constant_is_zero(p->module, md_unwrap((MdId)value));
  case FIELD_VIRTUAL_INDEX:
    return value || (node_number(node, FIELD_SP_FLAGS) & (SP_FLAG_VIRTUAL | SP_FLAG_PURE_VIRTUAL));
  case FIELD_LANGUAGE: return !node_number(node, FIELD_SOURCE_LANGUAGE_NAME);
  case FIELD_CHECKSUM: return node_number(node, FIELD_CHECKSUMKIND);
  case FIELD_SOURCE: return value && (md_text(p->module, (MdId)value).size || prints_for(p, SINCE(22)));
  case FIELD_OPERANDS: return node->size > field->slot;
  case FIELD_FACTOR: return value && !is_rational(node);
  case FIELD_NUMERATOR:
  case FIELD_DENOMINATOR: return is_rational(node);
  default: return node->tag == DW_TAG_LLVM_ptrauth_type && (value || field->form == FORM_BOOL);
  }
}

static ALWAYS_INLINE bool field_is_shown(const Printer *p, const Node *node, FieldInfo field,
                                         uint64_t value) {
  if (field.traits & SHOWN_SPECIALLY)
    return special_field_is_shown(p, node, (Field)field.name, value);
  return (field.traits & ALWAYS_SHOWN) ||
         (field.name == FIELD_LINE && node->kind == NODE_LABEL && prints_for(p, WITH_LINELESS_LABELS)) ||
         (value != field.initial && (field.form != FORM_STRING || value != md_string(STR_EMPTY)));
}

static ALWAYS_INLINE char *write_field(Printer *p, char *pen, const Node *node, FieldInfo field) {
  const uint64_t value = node_get(node, &field);
  if ((field.traits & INPUT_ONLY) || !field_is_shown(p, node, field, value))
    return pen;
  if (field.name == FIELD_NAME_TABLE_KIND && !prints_for(p, field.releases))
    return write_text(pen, "gnuPubnames: true, ");
  return write_text(write_field_value(p, write_text(pen, field_labels[field.name]), node, field, value),
                    ", ");
}

// LLVM 7 has no `spFlags`.
static NOINLINE char *write_old_subprogram(Printer *p, char *pen, const Node *node) {
  static const uint8_t order[] = {FIELD_NAME,
                                  FIELD_LINKAGE_NAME,
                                  FIELD_SCOPE,
                                  FIELD_FILE,
                                  FIELD_LINE,
                                  FIELD_TYPE,
                                  FIELD_IS_LOCAL,
                                  FIELD_IS_DEFINITION,
                                  FIELD_SCOPE_LINE,
                                  FIELD_CONTAINING_TYPE,
                                  FIELD_VIRTUALITY,
                                  FIELD_VIRTUAL_INDEX,
                                  FIELD_THIS_ADJUSTMENT,
                                  FIELD_FLAGS,
                                  FIELD_IS_OPTIMIZED,
                                  FIELD_UNIT,
                                  FIELD_TEMPLATE_PARAMS,
                                  FIELD_DECLARATION,
                                  FIELD_RETAINED_NODES,
                                  FIELD_THROWN_TYPES};
  for (size_t i = 0; i < COUNT_OF(order); i++) {
    const FieldInfo field = *field_of(NODE_SUBPROGRAM, (Field)order[i]);
    const bool is_flag = field.traits & INPUT_ONLY;
    const uint64_t value = is_flag ? subprogram_old_field(node, (Field)field.name) : node_get(node, &field);
    if (field.form != FORM_BOOL && !field_is_shown(p, node, field, value))
      continue;
    pen = WITHOUT_PEN(p, pen, print_text(p, field_labels[field.name]));
    pen = write_text(write_field_value(p, pen, node, field, value), ", ");
  }
  return pen - strlen(", ");
}

static char *write_fields(Printer *p, char *pen, const Node *node) {
  if (UNLIKELY(!prints_for(p, WITH_SP_FLAGS)) && node->kind == NODE_SUBPROGRAM)
    return write_old_subprogram(p, pen, node);
  const size_t start = pen_offset(p, pen);
  switch (node->kind) {
  default:
#define EACH_FIELD(field) pen = write_field(p, pen, node, field);
#include "lang/node_cases.def"
  }
  return pen - (pen_offset(p, pen) > start ? strlen(", ") : 0);
}

static char *write_node(Printer *p, char *pen, const Node *node) {
  if (node->kind == NODE_TUPLE)
    return write_text(write_operands(p, write_text(pen, "!{"), node, 0), "}");
  const NodeInfo *const info = &node_info[node->kind];
  pen = write_text(write_padded(write_text(keep_room(p, pen), "!"), info, info->length), "(");
  if (node->kind == NODE_EXPRESSION)
    pen = WITHOUT_PEN(p, pen, print_expression(p, node));
  else if (node->kind == NODE_ARG_LIST)
    pen = write_operands(p, pen, node, 0);
  else
    pen = write_fields(p, pen, node);
  return write_text(pen, ")");
}

static const NodePool *pool_of(const Printer *p, NumberedNode place) {
  return md_kind(place.md) == VALUE_MD_NODE ? &p->module->nodes
                                            : &global_at(p->module, place.function)->body->nodes;
}

static char *write_definition(Printer *p, char *pen, uint32_t number, const Node *node) {
  const GlobalId function = p->numbering->nodes.items[number].function;
  p->body = global_at(p->module, function)->body;
  p->node_numbers[VALUE_MD_BODY_NODE] = p->numbering->body_nodes[function];
  pen = write_number(p, write_text(pen, "!"), number);
  pen = write_text(pen, " = distinct ") - (node->distinct ? 0 : strlen("distinct "));
  return write_text(write_node(p, pen, node), "\n");
}

// The nodes lie in another order, so a batch of them is fetched at once.
void print_node_definitions(Printer *p, uint32_t first, uint32_t end) {
  enum { BATCH = 32 };
  char *pen = take_pen(p);
  for (; first < end; first += BATCH) {
    const Node *nodes[BATCH];
    const uint32_t count = min_u32(BATCH, end - first);
    for (uint32_t i = 0; i < count; i++) {
      const NumberedNode place = p->numbering->nodes.items[first + i];
      nodes[i] = pool_node(pool_of(p, place), md_index(place.md));
      __builtin_prefetch(nodes[i]);
    }
    for (uint32_t i = 0; i < count; i++)
      pen = write_definition(p, pen, first + i, nodes[i]);
  }
  put_pen_down(p, pen);
}

void print_named_metadata(Printer *p, const NamedMetadata *named) {
  print_char(p, '!');
  spell_metadata_name(&p->out, module_string(p->module, named->name));
  print_text(p, " = !{");
  for (uint32_t i = 0; i < named->nodes.count; i++) {
    if (i > 0)
      print_text(p, ", ");
    print_metadata(p, named->nodes.items[i]);
  }
  print_text(p, "}\n");
}

static void print_attachment(Printer *p, StrId kind, MdId node) {
  if (!print_memo(p, &p->attachment_kinds, kind)) {
    const size_t start = p->out.size;
    print_char(p, '!');
    spell_metadata_name(&p->out, module_string(p->module, kind));
    print_char(p, ' ');
    remember(p, &p->attachment_kinds, kind, start);
  }
  print_metadata(p, node);
}

void print_attachments(Printer *p, Attachments attachments, bool with_commas) {
  for (uint32_t i = 0; i < attachments.count; i++) {
    if (with_commas)
      print_text(p, ", ");
    else
      print_char(p, ' ');
    print_attachment(p, attachments.items[i].kind, attachments.items[i].node);
  }
}
