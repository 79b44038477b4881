// The layouts that the records of metadata nodes had before LLVM 14.
#include "bitcode/read/old_debug_info.h"
#include "bitcode/read/old_forms.h"

enum { MAIN_SUBPROGRAM_FLAG_OLD = 1 << 21, UNIT_SUBPROGRAMS_PLACE = 11 };

static OldDebugInfo *notes(Decoder *d) {
  if (!d->old_debug_info)
    d->old_debug_info = ARENA_NEW(d->arena, OldDebugInfo, 1);
  return d->old_debug_info;
}

static MdId take_old_operand(Decoder *d) {
  const TypeId type = take_type(d);
  const uint64_t number = take(d);
  if (type == TY_VOID)
    return MD_NONE;
  return type == TY_METADATA ? metadata_numbered(d, number) : value_as_metadata(d, number, type);
}

// A function's own node is either one of its values, or has no modern form and is left empty.
void decode_old_node(Decoder *d) {
  const bool is_local = d->in.code == METADATA_CODE_LOCAL_NODE_OLD;
  const TypeId only = is_local && fields_left(d) == 2 ? type_numbered(d, *d->in.next) : TY_VOID;
  if (only != TY_VOID && only != TY_METADATA) {
    define_metadata(d, take_old_operand(d));
    return;
  }
  for (d->words.count = 0; !is_local && fields_left(d);) {
    ARRAY_PUSH(d->arena, &d->words, take_old_operand(d));
    if (metadata_is_local((MdId)ARRAY_LAST(&d->words)))
      bits_fail(&d->in, "a node has a value of a function as its operand");
  }
  const Node head = {.kind = NODE_TUPLE, .pos = d->in.pos, .size = d->words.count};
  pool_define(d->pool_arena, d->pool, define_node(d), &head, d->words.items);
}

// Expressions.

// A first DW_OP_deref now comes last, but before any fragment.
static void move_deref(uint64_t *elements, uint32_t count) {
  if (!count || elements[0] != DW_OP_deref)
    return;
  const uint32_t end = count > 3 && elements[count - 3] == DW_OP_LLVM_fragment ? count - 3 : count;
  memmove(elements, elements + 1, (end - 1) * sizeof *elements);
  elements[end - 1] = DW_OP_deref;
}

// DW_OP_plus and DW_OP_minus had their second operand after them.
static void restack_arithmetic(Decoder *d) {
  uint64_t *const elements = ARENA_NEW(d->arena, uint64_t, 2ULL * fields_left(d));
  uint64_t *end = elements;
  while (fields_left(d)) {
    const uint64_t op = take(d);
    const uint32_t usual = op == DW_OP_constu || op == DW_OP_plus || op == DW_OP_minus;
    *end++ = op == DW_OP_minus ? DW_OP_constu : op;
    if (op == DW_OP_plus)
      end[-1] = DW_OP_plus_uconst;
    for (uint32_t count = min_u32(op == DW_OP_LLVM_fragment ? 2 : usual, fields_left(d)); count; count--)
      *end++ = take(d);
    if (op == DW_OP_minus)
      *end++ = DW_OP_minus;
  }
  d->in.next = elements;
  d->in.end = end;
}

void lift_expression(Decoder *d, uint64_t version) {
  const uint32_t count = fields_left(d);
  if (version == 0 && count >= 3 && d->in.next[count - 3] == DW_OP_bit_piece)
    d->in.next[count - 3] = DW_OP_LLVM_fragment;
  if (version <= 1) {
    move_deref(d->in.next, count);
    notes(d)->has_old_expressions = true;
  }
  restack_arithmetic(d);
}

// Nodes with fields. The record is edited in place; it has at least its first field.

static uint64_t field_at(const Decoder *d, uint32_t place) {
  return place < fields_left(d) ? d->in.next[place] : 0;
}

static uint64_t remove_field(Decoder *d, uint32_t place) {
  if (place >= fields_left(d))
    return 0;
  const uint64_t field = d->in.next[place];
  d->in.end--;
  memmove(d->in.next + place, d->in.next + place + 1, (fields_left(d) - place) * sizeof(uint64_t));
  return field;
}

static void insert_field(Decoder *d, uint32_t place, uint64_t field) {
  const uint32_t count = fields_left(d);
  if (place > count)
    fail_short_record(d);
  ARRAY_RESERVE(d->arena, &d->in.storage, count + 2ULL); // the code comes first
  d->in.next = d->in.storage.items + 1;
  d->in.end = d->in.next + count + 1;
  memmove(d->in.next + place + 1, d->in.next + place, (count - place) * sizeof(uint64_t));
  d->in.next[place] = field;
}

static int64_t from_rotated(uint64_t field) { return (int64_t)(field & 1 ? ~(field >> 1) : field >> 1); }

static void subrange(Decoder *d, NodeDraft *draft) {
  const uint64_t version = *d->in.next >> NODE_VERSION_SHIFT;
  if (version > SUBRANGE_VERSION)
    bits_fail_unknown(&d->in, "version of !DISubrange,", version);
  if (version < SUBRANGE_VERSION)
    draft_set(draft, FIELD_LOWER_BOUND, number_as_metadata(d, (uint64_t)from_rotated(remove_field(d, 2))));
  if (version == 0)
    draft_set(draft, FIELD_COUNT, number_as_metadata(d, remove_field(d, 1)));
}

static void enumerator(Decoder *d) {
  const int64_t value = from_rotated(remove_field(d, 1));
  insert_field(d, 1, 64);
  insert_field(d, 3, sign_to_low_bit(value));
}

static bool note_link(Decoder *d, OldLinkArray *list, MdId to) {
  ARRAY_PUSH(d->arena, list, (OldLink){.to = to});
  notes(d)->waiting = list;
  return true;
}

void finish_lifted_node(Decoder *d, MdId node) { ARRAY_LAST(notes(d)->waiting).from = node; }

static bool compile_unit(Decoder *d, NodeDraft *draft) {
  const FieldInfo *const inlining = field_of(NODE_COMPILE_UNIT, FIELD_SPLIT_DEBUG_INLINING);
  *d->in.next |= NODE_IS_DISTINCT;
  draft_put(draft, inlining, inlining->place >= fields_left(d));
  const MdId subprograms = node_operand_numbered(d, field_at(d, UNIT_SUBPROGRAMS_PLACE));
  if (!subprograms)
    return false;
  d->in.next[UNIT_SUBPROGRAMS_PLACE] = 0;
  return note_link(d, &notes(d)->subprogram_lists, subprograms);
}

// The old record: flags, scope, name, linkage name, file, line, type, local, definition, scope line,
// containing type, virtuality, virtual index, flags, optimised, [function or unit], template parameters...
static bool subprogram(Decoder *d) {
  enum { LOCAL = 7, DEFINITION = 8, VIRTUALITY = 11, OPTIMIZED = 14, OWNER = 15, FIELDS_WITH_OWNER = 19 };
  const bool has_unit = *d->in.next & SUBPROGRAM_HAS_UNIT;
  if (fields_left(d) < FIELDS_WITH_OWNER)
    insert_field(d, OWNER, 0);
  const MdId function = has_unit ? MD_NONE : node_operand_numbered(d, d->in.next[OWNER]);
  if (function)
    d->in.next[OWNER] = 0;
  uint64_t flags = remove_field(d, OPTIMIZED) ? SP_FLAG_OPTIMIZED : 0;
  flags |= remove_field(d, VIRTUALITY) & (SP_FLAG_VIRTUAL | SP_FLAG_PURE_VIRTUAL);
  flags |= remove_field(d, DEFINITION) ? SP_FLAG_DEFINITION : 0;
  flags |= remove_field(d, LOCAL) ? SP_FLAG_LOCAL_TO_UNIT : 0;
  insert_field(d, field_of(NODE_SUBPROGRAM, FIELD_SP_FLAGS)->place, flags);
  *d->in.next |= flags & SP_FLAG_DEFINITION ? NODE_IS_DISTINCT : 0;
  return function && note_link(d, &notes(d)->functions, function);
}

static void move_main_flag(Decoder *d) {
  const uint32_t flags = field_of(NODE_SUBPROGRAM, FIELD_FLAGS)->place;
  if (field_at(d, flags) & MAIN_SUBPROGRAM_FLAG_OLD) {
    d->in.next[flags] &= ~(uint64_t)MAIN_SUBPROGRAM_FLAG_OLD;
    d->in.next[field_of(NODE_SUBPROGRAM, FIELD_SP_FLAGS)->place] |= SP_FLAG_MAIN_SUBPROGRAM;
  }
}

// Before the declaration came its global or value, which version 1 leaves unused.
static bool global_variable(Decoder *d) {
  const uint64_t version = *d->in.next >> NODE_VERSION_SHIFT;
  if (version > GLOBAL_VARIABLE_VERSION)
    bits_fail_unknown(&d->in, "version of !DIGlobalVariable,", version);
  if (version == GLOBAL_VARIABLE_VERSION)
    return false;
  const uint64_t location = remove_field(d, field_of(NODE_GLOBAL_VARIABLE, FIELD_DECLARATION)->place);
  insert_field(d, field_of(NODE_GLOBAL_VARIABLE, FIELD_TEMPLATE_PARAMS)->place, 0);
  if (version)
    return false;
  return note_link(d, &notes(d)->locations, node_operand_numbered(d, location));
}

// It once began with a tag, and ended with where it was inlined.
static void local_variable(Decoder *d) {
  enum { FIELDS_WITHOUT_TAG = 8 };
  if (!(*d->in.next & LOCAL_VARIABLE_HAS_ALIGN) && fields_left(d) > FIELDS_WITHOUT_TAG) {
    remove_field(d, 1);
    d->in.end = d->in.next + FIELDS_WITHOUT_TAG;
  }
}

static void clear_field(Decoder *d, NodeKind kind, Field name) {
  if (field_at(d, field_of(kind, name)->place))
    d->in.next[field_of(kind, name)->place] = 0;
}

// Adds a field that came later, if the record stops short of the `last` one that came with it.
static void add_missing(Decoder *d, NodeKind kind, Field added, Field last) {
  if (fields_left(d) <= field_of(kind, last)->place)
    insert_field(d, field_of(kind, added)->place, 0);
}

static void lift_layout(Decoder *d, NodeKind kind) {
  enum { NAMESPACE_FIELDS_WITH_FILE = 5 };
  switch (kind) {
  case NODE_LOCAL_VARIABLE: local_variable(d); break;
  case NODE_MODULE: add_missing(d, kind, FIELD_FILE, FIELD_LINE); break;
  case NODE_TEMPLATE_VALUE: add_missing(d, kind, FIELD_DEFAULTED, FIELD_VALUE); break;
  case NODE_STRING_TYPE: add_missing(d, kind, FIELD_STRING_LOCATION_EXPRESSION, FIELD_ENCODING); break;
  case NODE_ENUMERATOR:
    if (!(*d->in.next & ENUMERATOR_IS_WIDE))
      enumerator(d);
    break;
  case NODE_NAMESPACE:
    if (fields_left(d) == NAMESPACE_FIELDS_WITH_FILE) {
      remove_field(d, 4);
      remove_field(d, 2);
    }
    break;
  case NODE_IMPORTED_ENTITY:
    if (fields_left(d) <= field_of(kind, FIELD_FILE)->place)
      clear_field(d, kind, FIELD_LINE);
    break;
  case NODE_FILE:
    if (!field_at(d, field_of(kind, FIELD_CHECKSUMKIND)->place))
      clear_field(d, kind, FIELD_CHECKSUM);
    break;
  case NODE_COMPOSITE_TYPE:
    if (!(*d->in.next & NODE_HAS_DIRECT_TYPE_REFS))
      notes(d)->has_type_names = true;
    break;
  default: break;
  }
}

bool lift_node_record(Decoder *d, NodeDraft *draft) {
  switch (draft->kind) {
  case NODE_SUBRANGE: subrange(d, draft); return false;
  case NODE_COMPILE_UNIT: return compile_unit(d, draft);
  case NODE_GLOBAL_VARIABLE: return global_variable(d);
  case NODE_SUBPROGRAM: {
    const bool is_linked = !(*d->in.next & SUBPROGRAM_HAS_SP_FLAGS) && subprogram(d);
    move_main_flag(d);
    return is_linked;
  }
  default: lift_layout(d, draft->kind); return false;
  }
}
