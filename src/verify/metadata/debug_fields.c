// The tags that each kind of debug-info node may have, and what its fields may refer to.
#include "verify/metadata/debug_info.h"

// A set of the things that a field can hold: a bit for each NodeKind, and these.
enum {
  SORT_NULL = NODE_KIND_COUNT,
  SORT_STRING,
  SORT_CONSTANT,
  SORT_LOCAL_VALUE,
  SORT_DECLARATION, // a subprogram; NODE_SUBPROGRAM then stands for the definitions
  SORT_ENUMERATION, // a composite type; NODE_COMPOSITE_TYPE then stands for the others
};

#define IS(kind) (1ULL << NODE_##kind)
#define IS_A(sort) (1ULL << SORT_##sort)
#define TYPES                                                                                                \
  (IS(BASIC_TYPE) | IS(FIXED_POINT_TYPE) | IS(STRING_TYPE) | IS(SUBRANGE_TYPE) | IS(DERIVED_TYPE) |          \
   IS(COMPOSITE_TYPE) | IS_A(ENUMERATION) | IS(SUBROUTINE_TYPE))
#define CODE_SCOPES (IS(SUBPROGRAM) | IS(LEXICAL_BLOCK) | IS(LEXICAL_BLOCK_FILE))
#define SCOPES                                                                                               \
  (TYPES | CODE_SCOPES | IS_A(DECLARATION) | IS(FILE) | IS(COMPILE_UNIT) | IS(NAMESPACE) | IS(MODULE) |      \
   IS(COMMON_BLOCK))
#define VARIABLES (IS(LOCAL_VARIABLE) | IS(GLOBAL_VARIABLE))
#define TEMPLATE_PARAMETERS (IS(TEMPLATE_TYPE) | IS(TEMPLATE_VALUE))
#define BOUNDS (IS_A(CONSTANT) | VARIABLES | IS(EXPRESSION))
#define ENTITIES                                                                                             \
  (SCOPES | VARIABLES | TEMPLATE_PARAMETERS | IS(GENERIC) | IS(SUBRANGE) | IS(GENERIC_SUBRANGE) |            \
   IS(ENUMERATOR) | IS(LABEL) | IS(OBJC_PROPERTY) | IS(IMPORTED_ENTITY))

#define WANTS(WANT)                                                                                          \
  WANT(ANYTHING, ~IS_A(NULL), "a node")                                                                      \
  WANT(BOUND, BOUNDS, "a constant, a variable or a DIExpression")                                            \
  WANT(BOUND_OR_MEMBER, BOUNDS | IS(DERIVED_TYPE), "a constant, a variable, a DIExpression or a member")     \
  WANT(CODE_SCOPE, CODE_SCOPES, "a subprogram definition or a lexical block")                                \
  WANT(COMPUTED, VARIABLES | IS(EXPRESSION), "a variable or a DIExpression")                                 \
  WANT(CONSTANT, IS_A(CONSTANT), "a constant")                                                               \
  WANT(DECLARATION, IS_A(DECLARATION), "a DISubprogram that is no definition")                               \
  WANT(DERIVED_TYPE, IS(DERIVED_TYPE), "a DIDerivedType")                                                    \
  WANT(ENTITY, ENTITIES, "a debug-info node that has a DWARF tag")                                           \
  WANT(ENUMERATION, IS_A(ENUMERATION), "a DICompositeType with the tag DW_TAG_enumeration_type")             \
  WANT(EXPRESSION, IS(EXPRESSION), "a DIExpression")                                                         \
  WANT(FILE, IS(FILE), "a DIFile")                                                                           \
  WANT(GLOBAL, IS(GLOBAL_VARIABLE), "a DIGlobalVariable")                                                    \
  WANT(IMPORT, IS(IMPORTED_ENTITY), "a DIImportedEntity")                                                    \
  WANT(LOCAL, IS(LOCAL_VARIABLE) | IS(LABEL), "a DILocalVariable or a DILabel")                              \
  WANT(LOCAL_OR_IMPORT, IS(LOCAL_VARIABLE) | IS(LABEL) | IS(IMPORTED_ENTITY),                                \
       "a DILocalVariable, a DILabel or a DIImportedEntity")                                                 \
  WANT(LOCAL_ENTITY, IS(LOCAL_VARIABLE) | IS(LABEL) | IS(IMPORTED_ENTITY) | IS(VARIABLE_EXPRESSION) | TYPES, \
       "a variable, a DILabel, a DIImportedEntity or a type")                                                \
  WANT(LOCAL_SCOPE, CODE_SCOPES | IS_A(DECLARATION), "a subprogram or a lexical block")                      \
  WANT(LOCATION, IS(LOCATION), "a DILocation")                                                               \
  WANT(MACRO, IS(MACRO) | IS(MACRO_FILE), "a DIMacro or a DIMacroFile")                                      \
  WANT(OBJECT_TYPE, TYPES & ~IS(SUBROUTINE_TYPE), "a type other than a DISubroutineType")                    \
  WANT(PARAMETER, TEMPLATE_PARAMETERS, "a template parameter")                                               \
  WANT(RETAINED_TYPE, TYPES | IS_A(DECLARATION), "a type, or a DISubprogram that is no definition")          \
  WANT(SCOPE, SCOPES, "a scope")                                                                             \
  WANT(SIGNATURE, IS(SUBROUTINE_TYPE), "a DISubroutineType")                                                 \
  WANT(TUPLE, IS(TUPLE), "a tuple")                                                                          \
  WANT(TYPE, TYPES, "a type")                                                                                \
  WANT(VARIABLE_EXPRESSION, IS(VARIABLE_EXPRESSION), "a DIGlobalVariableExpression")

typedef enum Want {
#define WANT_ID(id, sorts, phrase) WANT_##id,
  WANTS(WANT_ID)
} Want;

static const struct {
  uint64_t sorts;
  char phrase[64];
} wants[] = {
#define WANT_ROW(id, sorts, phrase) {(sorts) | IS(UNDEFINED), phrase},
    WANTS(WANT_ROW)};

typedef enum Arity {
  ARITY_MAYBE, // one thing, or null
  ARITY_ONE,
  ARITY_LIST,        // a tuple of them, or null
  ARITY_SPARSE_LIST, // the same, and its elements may be null
} Arity;

typedef struct FieldRule {
  uint8_t field; // Field
  uint8_t arity; // Arity
  uint8_t want;  // Want
  Releases releases;
} FieldRule;

enum { LONG_LIST = 256 };
enum { RULES_PER_KIND = 12, TAGS_PER_KIND = 20 }; // each list ends in zeros

// clang-format off
#define IN(releases, field, arity, want) {FIELD_##field, ARITY_##arity, WANT_##want, releases}
#define ROW(field, arity, want) {FIELD_##field, ARITY_##arity, WANT_##want, ALL_RELEASES}

static const FieldRule field_rules[NODE_KIND_COUNT][RULES_PER_KIND] = {
  [NODE_LOCATION] = {ROW(SCOPE, ONE, CODE_SCOPE), ROW(INLINED_AT, MAYBE, LOCATION)},
  [NODE_SUBRANGE] = {
    ROW(COUNT, MAYBE, BOUND), ROW(LOWER_BOUND, MAYBE, BOUND), ROW(UPPER_BOUND, MAYBE, BOUND),
    ROW(STRIDE, MAYBE, BOUND)},
  [NODE_GENERIC_SUBRANGE] = {
    ROW(COUNT, MAYBE, COMPUTED), ROW(LOWER_BOUND, ONE, COMPUTED), ROW(UPPER_BOUND, MAYBE, COMPUTED),
    ROW(STRIDE, ONE, COMPUTED)},
  [NODE_BASIC_TYPE] = {
    IN(WITH_SIZES_AS_METADATA, SIZE, MAYBE, CONSTANT), ROW(SCOPE, MAYBE, SCOPE), ROW(FILE, MAYBE, FILE)},
  [NODE_FIXED_POINT_TYPE] = {ROW(SIZE, MAYBE, CONSTANT), ROW(SCOPE, MAYBE, SCOPE), ROW(FILE, MAYBE, FILE)},
  [NODE_SUBRANGE_TYPE] = {
    ROW(BASE_TYPE, MAYBE, TYPE), ROW(SIZE, MAYBE, CONSTANT), ROW(STRIDE, MAYBE, BOUND), ROW(BIAS, MAYBE, BOUND),
    IN(UNTIL(21), LOWER_BOUND, MAYBE, BOUND), IN(SINCE(22), LOWER_BOUND, MAYBE, BOUND_OR_MEMBER),
    IN(UNTIL(21), UPPER_BOUND, MAYBE, BOUND), IN(SINCE(22), UPPER_BOUND, MAYBE, BOUND_OR_MEMBER)},
  [NODE_DERIVED_TYPE] = {
    ROW(FILE, MAYBE, FILE), ROW(SCOPE, MAYBE, SCOPE), ROW(BASE_TYPE, MAYBE, TYPE),
    IN(WITH_SIZES_AS_METADATA, SIZE, MAYBE, BOUND)},
  [NODE_COMPOSITE_TYPE] = {
    ROW(FILE, MAYBE, FILE), ROW(SCOPE, MAYBE, SCOPE), ROW(BASE_TYPE, MAYBE, TYPE),
    IN(UNTIL(19), ELEMENTS, MAYBE, TUPLE), IN(SINCE(20), ELEMENTS, LIST, ANYTHING),
    ROW(VTABLE_HOLDER, MAYBE, TYPE), ROW(TEMPLATE_PARAMS, LIST, PARAMETER),
    ROW(DISCRIMINATOR, MAYBE, DERIVED_TYPE), IN(WITH_SIZES_AS_METADATA, SIZE, MAYBE, BOUND)},
  [NODE_SUBROUTINE_TYPE] = {ROW(TYPES, SPARSE_LIST, TYPE)},
  [NODE_COMPILE_UNIT] = {
    ROW(FILE, ONE, FILE), ROW(ENUMS, LIST, ENUMERATION), ROW(RETAINED_TYPES, LIST, RETAINED_TYPE),
    ROW(GLOBALS, LIST, VARIABLE_EXPRESSION), ROW(IMPORTS, LIST, IMPORT), ROW(MACROS, LIST, MACRO)},
  [NODE_SUBPROGRAM] = {
    ROW(SCOPE, MAYBE, SCOPE), ROW(FILE, MAYBE, FILE), ROW(TYPE, MAYBE, SIGNATURE),
    ROW(CONTAINING_TYPE, MAYBE, TYPE), ROW(TEMPLATE_PARAMS, LIST, PARAMETER),
    ROW(DECLARATION, MAYBE, DECLARATION), ROW(THROWN_TYPES, LIST, TYPE),
    IN(EXCEPT(WITH_RETAINED_IMPORTS), RETAINED_NODES, LIST, LOCAL),
    IN(WITH_RETAINED_IMPORTS & EXCEPT(WITH_RETAINED_STATICS), RETAINED_NODES, LIST, LOCAL_OR_IMPORT),
    IN(WITH_RETAINED_STATICS, RETAINED_NODES, LIST, LOCAL_ENTITY)},
  [NODE_LEXICAL_BLOCK] = {ROW(SCOPE, ONE, CODE_SCOPE)},
  [NODE_LEXICAL_BLOCK_FILE] = {ROW(SCOPE, ONE, CODE_SCOPE)},
  [NODE_COMMON_BLOCK] = {ROW(SCOPE, MAYBE, SCOPE), ROW(DECLARATION, MAYBE, GLOBAL)},
  [NODE_NAMESPACE] = {ROW(SCOPE, MAYBE, SCOPE)},
  [NODE_MACRO_FILE] = {ROW(FILE, MAYBE, FILE), ROW(NODES, LIST, MACRO)},
  [NODE_TEMPLATE_TYPE] = {ROW(TYPE, MAYBE, TYPE)},
  [NODE_TEMPLATE_VALUE] = {ROW(TYPE, MAYBE, TYPE)},
  [NODE_GLOBAL_VARIABLE] = {
    ROW(SCOPE, MAYBE, SCOPE), ROW(FILE, MAYBE, FILE), ROW(TYPE, MAYBE, TYPE),
    ROW(DECLARATION, MAYBE, DERIVED_TYPE)},
  [NODE_LOCAL_VARIABLE] = {ROW(SCOPE, ONE, LOCAL_SCOPE), ROW(FILE, MAYBE, FILE), ROW(TYPE, MAYBE, OBJECT_TYPE)},
  [NODE_LABEL] = {ROW(SCOPE, ONE, LOCAL_SCOPE), ROW(FILE, MAYBE, FILE)},
  [NODE_VARIABLE_EXPRESSION] = {ROW(VAR, ONE, GLOBAL), ROW(EXPR, MAYBE, EXPRESSION)},
  [NODE_OBJC_PROPERTY] = {ROW(FILE, MAYBE, FILE), ROW(TYPE, MAYBE, TYPE)},
  [NODE_IMPORTED_ENTITY] = {ROW(SCOPE, MAYBE, SCOPE), ROW(ENTITY, MAYBE, ENTITY)},
};

#define TAG(name) {DW_TAG_##name, ALL_RELEASES}

static const struct AllowedTag {
  uint16_t tag;
  Releases releases;
} allowed_tags[NODE_KIND_COUNT][TAGS_PER_KIND] = {
  [NODE_BASIC_TYPE] = {TAG(base_type), TAG(unspecified_type), {DW_TAG_string_type, WITH_STRING_TYPES}},
  [NODE_STRING_TYPE] = {TAG(string_type)},
  [NODE_DERIVED_TYPE] = {
    TAG(member), TAG(pointer_type), TAG(typedef), TAG(const_type), TAG(reference_type), TAG(inheritance),
    TAG(rvalue_reference_type), TAG(ptr_to_member_type), TAG(volatile_type), TAG(restrict_type),
    TAG(atomic_type), TAG(friend), {DW_TAG_immutable_type, WITH_IMMUTABLE_TYPES}, {DW_TAG_set_type, WITH_SET_TYPES},
    {DW_TAG_variable, WITH_VARIABLE_MEMBERS},
    {DW_TAG_LLVM_ptrauth_type, WITH_PTRAUTH_TYPES}, {DW_TAG_template_alias, WITH_TEMPLATE_ALIASES}},
  [NODE_COMPOSITE_TYPE] = {
    TAG(structure_type), TAG(class_type), TAG(array_type), TAG(enumeration_type), TAG(union_type),
    TAG(variant_part), {DW_TAG_namelist, WITH_NAMELISTS}, {DW_TAG_variant, WITH_VARIANTS}},
  [NODE_TEMPLATE_VALUE] = {
    TAG(template_value_parameter), TAG(GNU_template_template_param), TAG(GNU_template_parameter_pack)},
  [NODE_IMPORTED_ENTITY] = {TAG(imported_declaration), TAG(imported_module)},
};
// clang-format on

static inline uint64_t sort_of(const Checker *checker, MdId md) {
  const Node *const node = node_of(checker, md);
  if (!node) {
    if (md_is_value(md))
      return md_is_constant(md) ? IS_A(CONSTANT) : IS_A(LOCAL_VALUE);
    return md ? IS_A(STRING) : IS_A(NULL);
  }
  if (node->kind == NODE_SUBPROGRAM && !is_definition(node))
    return IS_A(DECLARATION);
  if (node->kind == NODE_COMPOSITE_TYPE && node->tag == DW_TAG_enumeration_type)
    return IS_A(ENUMERATION);
  return 1ULL << node->kind;
}

bool md_is_type(const Checker *checker, MdId md) { return sort_of(checker, md) & wants[WANT_TYPE].sorts; }

static inline bool check_one(NodeCheck *check, const FieldRule *rule, MdId md, Want want) {
  if (LIKELY(sort_of(check->checker, md) & wants[want].sorts))
    return true;
  wrong_field(check, rule->releases, (Field)rule->field, md, wants[want].phrase);
  return false;
}

static bool check_list(NodeCheck *check, const FieldRule *rule, MdId md) {
  if (!check_one(check, rule, md, WANT_TUPLE))
    return false;
  const Node *const list = node_of(check->checker, md);
  // Many nodes may share one long list.
  const uint64_t key = (uint64_t)rule->want << 40 | (uint64_t)rule->arity << 32 | md;
  HashMap *const sound =
      list->size > LONG_LIST && md_kind(md) == VALUE_MD_NODE ? &check->checker->metadata->sound_lists : NULL;
  if (sound && hash_map_get(sound, key))
    return true;
  findings_spend(check->checker->findings, list->size);
  for (uint32_t i = 0; i < list->size; i++) {
    const MdId element = node_operand(list, i);
    if ((element || rule->arity == ARITY_LIST) && !check_one(check, rule, element, (Want)rule->want))
      return false;
  }
  if (sound)
    *hash_map_slot(check->checker->arena, sound, key) = true;
  return true;
}

static COLD void report_tag(NodeCheck *check, Releases refusing) {
  const char *const name = keyword_text(GROUP_DW_TAG, check->node->tag);
  const char *const kind = node_info[check->node->kind].keyword;
  if (*name)
    node_fault(check, RULE_DEBUG_TAG, refusing, FIELD_TAG, "has the tag %s, which a %s cannot have", name,
               kind);
  else
    node_fault(check, RULE_DEBUG_TAG, refusing, FIELD_TAG, "has the tag %u, which a %s cannot have",
               (uint32_t)check->node->tag, kind);
}

static Releases releases_refusing_tag(const Node *node) {
  const struct AllowedTag *allowed = allowed_tags[node->kind];
  if (!allowed->tag)
    return node->kind == NODE_GENERIC && !node->tag ? ALL_RELEASES : NO_RELEASE;
  while (allowed->tag && allowed->tag != node->tag)
    allowed++;
  return EXCEPT(allowed->releases);
}

static NOINLINE Releases check_rule(NodeCheck *check, const FieldRule *rule, MdId md) {
  const bool holds =
      rule->arity >= ARITY_LIST ? check_list(check, rule, md) : check_one(check, rule, md, (Want)rule->want);
  return holds ? NO_RELEASE : rule->releases;
}

static ALWAYS_INLINE uint32_t slot_of(NodeKind kind, Field name) {
  static const uint8_t slots[NODE_KIND_COUNT][FIELD_NAME_COUNT] = {
#define FIELD(node, name, form, slot, place, traits, initial, releases) [NODE_##node][FIELD_##name] = (slot),
#include "lang/nodes.def"
  };
  return slots[kind][name];
}

// With a constant kind, this compiles to straight code for its rules.
static ALWAYS_INLINE Releases check_rules_of(NodeCheck *check, NodeKind kind) {
  Releases refusing = NO_RELEASE;
#pragma GCC unroll 12
  for (uint32_t i = 0; i < RULES_PER_KIND; i++) {
    const FieldRule *const rule = &field_rules[kind][i];
    if (!rule->field)
      break;
    const MdId md = node_operand(check->node, slot_of(kind, (Field)rule->field));
    if ((md || rule->arity == ARITY_ONE) &&
        (rule->arity >= ARITY_LIST || !(sort_of(check->checker, md) & wants[rule->want].sorts)))
      refusing |= check_rule(check, rule, md);
  }
  return refusing;
}

bool check_node_fields(NodeCheck *check) {
  const Node *const node = check->node;
  Releases refusing = releases_refusing_tag(node);
  if (UNLIKELY(refusing))
    report_tag(check, refusing);
  switch (node->kind) {
#define NODE(id, keyword, operands, code, releases)                                                          \
  case NODE_##id:                                                                                            \
    refusing |= check_rules_of(check, NODE_##id);                                                            \
    break;
#include "lang/nodes.def"
  default: break;
  }
  return refusing != ALL_RELEASES;
}
