// Type-based alias analysis. An access tag names a base type, an offset into it and the type accessed there;
// following the fields of the base type at that offset must lead to the accessed type.
//
// In the usual layout a type is its name and then (type, offset) for each field; a scalar has its parent as
// its one field. In the sized layout it is its parent, size and name, then (type, offset, size) for each.
#include "verify/metadata/attachments.h"

typedef struct TypeNodeLayout {
  uint32_t first_field;
  uint32_t field_size;
  uint32_t tag_operands; // without the flag that marks constant memory
} TypeNodeLayout;

static const TypeNodeLayout usual_layout = {1, 2, 3};
static const TypeNodeLayout sized_layout = {3, 3, 4};

enum { TAG_BASE, TAG_ACCESS, TAG_OFFSET, TAG_SIZE };
typedef enum Scalarity { SCALARITY_UNKNOWN, NOT_SCALAR, SCALAR, SCALARITY_UNDEFINED } Scalarity;

typedef struct Walk {
  Checker *checker;
  TupleShape shape;
  const Tuple *tag;
  const TypeNodeLayout *layout;
  TypeId offset_type;
  uint64_t offset; // what remains of it
} Walk;

static bool is_root(const Tuple *type) { return type->count < 2; }

static bool looks_scalar(const Checker *checker, const Tuple *type) {
  return (type->count == 2 || (type->count == 3 && !md_number(checker, tuple_at(type, 2)))) &&
         md_is_string(tuple_at(type, 0)) && md_is_node(tuple_at(type, 1));
}

// A scalar's parents are scalars, up to a root. A chain that meets itself finds its own provisional answer.
static Scalarity scalarity(Checker *checker, Tuple type) {
  HashMap *const known = &checker->metadata->scalar_types;
  MdIdArray *const chain = &checker->metadata->stack;
  Scalarity answer = SCALARITY_UNKNOWN;
  while (!answer) {
    if (md_is_undefined(checker, type.id))
      answer = SCALARITY_UNDEFINED;
    else if (!looks_scalar(checker, &type))
      answer = chain->count && is_root(&type) ? SCALAR : NOT_SCALAR;
    else if (!(answer = (Scalarity)hash_map_get(known, md_key(checker, type.id)))) {
      *hash_map_slot(checker->arena, known, md_key(checker, type.id)) = NOT_SCALAR;
      ARRAY_PUSH(checker->arena, chain, type.id);
      type = tuple_inside(checker, &type, 1);
    }
  }
  while (chain->count)
    *hash_map_slot(checker->arena, known, md_key(checker, ARRAY_POP(chain))) = answer;
  return answer;
}

static bool expect_scalar(Checker *checker, TupleShape shape, const Tuple *tag, const Tuple *type) {
  const Scalarity found = scalarity(checker, *type);
  if (found == NOT_SCALAR) {
    report(
        checker->findings, shape.rule, shape.releases, tag->site,
        "the accessed type %M is not a scalar; expected `!{!\"name\", parent, i64 0}`, with scalars as its "
        "parents up to a root",
        type->id);
    note_definition(checker, type->id);
  }
  return found == SCALAR;
}

static bool expect_integer(const Walk *walk, const Tuple *tuple, uint32_t index, const char *expected) {
  return expect_operand(walk->checker, walk->shape, tuple, index,
                        md_integer(walk->checker, tuple_at(tuple, index)), expected);
}

static bool check_field(const Walk *walk, const Tuple *type, uint32_t at) {
  const Checker *const checker = walk->checker;
  if (!expect_operand(checker, walk->shape, type, at, md_is_node(tuple_at(type, at)),
                      "the type of a field") ||
      !expect_integer(walk, type, at + 1, "an integer offset") ||
      (walk->layout == &sized_layout && !expect_integer(walk, type, at + 2, "an integer size")))
    return false;
  if (at == walk->layout->first_field)
    return true;
  const MdId offset = tuple_at(type, at + 1);
  const MdId previous = tuple_at(type, at + 1 - walk->layout->field_size);
  const Constant *const previous_integer = md_integer(checker, previous);
  return expect_operand(checker, walk->shape, type, at + 1,
                        md_integer(checker, offset)->type == previous_integer->type,
                        "of the same type as the other offsets") &&
         expect_operand(checker, walk->shape, type, at + 1,
                        md_number(checker, offset) >= md_number(checker, previous),
                        "no less than the offset before it");
}

static bool check_fields(const Walk *walk, const Tuple *type) {
  const TypeNodeLayout *const layout = walk->layout;
  if (type->count % layout->field_size != layout->first_field % layout->field_size) {
    report(walk->checker->findings, walk->shape.rule, walk->shape.releases, type->site,
           "%M has %u operands; as %s it must have %u, and %u more for each field", type->id, type->count,
           walk->shape.name, layout->first_field, layout->field_size);
    return false;
  }
  bool sound = layout == &sized_layout ? expect_integer(walk, type, 1, "an integer size")
                                       : expect_operand(walk->checker, walk->shape, type, 0,
                                                        md_is_string(tuple_at(type, 0)), "a string");
  for (uint32_t at = layout->first_field; sound && at < type->count; at += layout->field_size)
    sound = check_field(walk, type, at);
  return sound;
}

// LLVM gives up on a malformed type of two operands without refusing it.
static bool check_type(const Walk *walk, const Tuple *type) {
  Checker *const checker = walk->checker;
  if (type->count == 2)
    return scalarity(checker, *type) == SCALAR;
  const uint64_t key = md_key(checker, type->id) << 1 | (walk->layout == &sized_layout);
  if (hash_map_get(&checker->metadata->sound_types, key))
    return true;
  const bool sound = check_fields(walk, type);
  *hash_map_slot(checker->arena, &checker->metadata->sound_types, key) = sound;
  return sound;
}

static bool path_fault(const Walk *walk, const Tuple *type, const char *format) {
  Findings *const findings = walk->checker->findings;
  report(findings, walk->shape.rule, walk->shape.releases, walk->tag->site, "the access tag %M %s",
         walk->tag->id, findings_format(findings, format, type->id, walk->offset));
  note_definition(walk->checker, type->id);
  return false;
}

static bool check_offset(const Walk *walk, const Tuple *type, bool is_accessed) {
  if (walk->offset && (is_accessed || scalarity(walk->checker, *type) == SCALAR))
    return path_fault(walk, type, "reaches %M with %U of its offset left; expected 0");
  const Constant *const first_offset =
      md_integer(walk->checker, tuple_at(type, walk->layout->first_field + 1));
  if (first_offset && first_offset->type != walk->offset_type)
    return path_fault(walk, type, "has an offset of another type than the offsets in %M");
  return true;
}

// Moves to the last field that starts at or before the offset, or from a type without fields to its parent.
static bool enter_field(Walk *walk, Tuple *type) {
  const TypeNodeLayout *const layout = walk->layout;
  if (type->count == 2) {
    *type = tuple_inside(walk->checker, type, 1);
    return true;
  }
  if (type->count == layout->first_field) {
    walk->offset -= md_number(walk->checker, tuple_at(type, 1)); // LLVM takes its size for an offset
    *type = tuple_inside(walk->checker, type, 0);
    return true;
  }
  uint32_t low = 0;
  for (uint32_t high = (type->count - layout->first_field) / layout->field_size; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    const MdId start = tuple_at(type, layout->first_field + middle * layout->field_size + 1);
    if (md_number(walk->checker, start) <= walk->offset)
      low = middle + 1;
    else
      high = middle;
  }
  if (!low)
    return path_fault(walk, type, "finds no field of %M at offset %U");
  const uint32_t at = layout->first_field + (low - 1) * layout->field_size;
  walk->offset -= md_number(walk->checker, tuple_at(type, at + 1));
  *type = tuple_inside(walk->checker, type, at);
  return true;
}

// The parents of a scalar are known to be sound, but for the type of their offsets.
static void check_parents(const Walk *walk, Tuple start) {
  Checker *const checker = walk->checker;
  HashMap *const passed = &checker->metadata->offset_types;
  Tuple type = start;
  for (; !is_root(&type) && hash_map_get(passed, md_key(checker, type.id)) != walk->offset_type;
       type = tuple_inside(checker, &type, 1)) {
    findings_spend(checker->findings, 1);
    if (!check_offset(walk, &type, false))
      return;
  }
  for (; start.id != type.id; start = tuple_inside(checker, &start, 1))
    *hash_map_slot(checker->arena, passed, md_key(checker, start.id)) = walk->offset_type;
}

static void check_path(Walk *walk, Tuple type, const Tuple *accessed) {
  MdId landmark = MD_NONE; // moves on at each power of two, so that a cycle comes back to it
  for (uint64_t steps = 1; !is_root(&type); steps++) {
    if (type.id == landmark) {
      path_fault(walk, &type, "leads round a cycle through %M");
      return;
    }
    findings_spend(walk->checker->findings, 1);
    landmark = is_power_of_two(steps) ? type.id : landmark;
    const bool is_accessed = md_same(walk->checker, type.id, accessed->id);
    if (!check_type(walk, &type) || !check_offset(walk, &type, is_accessed))
      return;
    if (is_accessed) {
      if (walk->layout == &usual_layout)
        check_parents(walk, type);
      return;
    }
    if (!enter_field(walk, &type))
      return;
  }
  if (!md_is_undefined(walk->checker, type.id))
    path_fault(walk, accessed, "never reaches its accessed type %M from its base type and offset");
}

static bool expect_constant_flag(const Checker *checker, TupleShape shape, const Tuple *tag, uint32_t index) {
  return index >= tag->count ||
         expect_operand(checker, shape, tag, index, md_number(checker, tuple_at(tag, index)) <= 1,
                        "0 or 1, for whether the memory is constant");
}

void check_tbaa_tag(Checker *checker, const Tuple *tag, TupleShape shape) {
  const Tuple base = tuple_inside(checker, tag, TAG_BASE);
  const Tuple accessed = tuple_inside(checker, tag, TAG_ACCESS);
  const bool is_sized = accessed.count >= 3 && md_is_node(tuple_at(&accessed, 0));
  Walk walk = {checker, shape, tag, is_sized ? &sized_layout : &usual_layout, TY_NONE, 0};
  const uint32_t operands = walk.layout->tag_operands;
  if (md_is_undefined(checker, accessed.id) || !expect_count(checker, shape, tag, operands, operands + 1) ||
      !expect_operand(checker, shape, tag, TAG_BASE, base.node, "a node, the base type") ||
      !expect_operand(checker, shape, tag, TAG_ACCESS, accessed.node, "a node, the accessed type") ||
      !expect_integer(&walk, tag, TAG_OFFSET, "an integer offset") ||
      !expect_constant_flag(checker, shape, tag, operands) ||
      !(is_sized ? expect_integer(&walk, tag, TAG_SIZE, "an integer size")
                 : expect_scalar(checker, shape, tag, &accessed)))
    return;
  walk.shape.name = "a TBAA type";
  walk.offset_type = md_integer(checker, tuple_at(tag, TAG_OFFSET))->type;
  walk.offset = md_number(checker, tuple_at(tag, TAG_OFFSET));
  check_path(&walk, base, &accessed);
}

// The old form attaches the scalar type itself, with a third operand for constant memory. LLVM makes a tag
// of it whose offset is `i64 0`.
static void check_scalar_form(Checker *checker, const Tuple *tag, TupleShape shape) {
  const Tuple parent = tuple_inside(checker, tag, 1);
  const Scalarity found = scalarity(checker, parent);
  shape.name = "a scalar TBAA type";
  if (!expect_count(checker, shape, tag, 2, 3) ||
      !expect_operand(checker, shape, tag, 0, md_is_string(tuple_at(tag, 0)), "a string") ||
      !expect_operand(checker, shape, tag, 1, parent.node && (is_root(&parent) || found != NOT_SCALAR),
                      "its parent: a scalar type or a root") ||
      !expect_constant_flag(checker, shape, tag, 2) || found != SCALAR)
    return;
  check_parents(&(Walk){checker, shape, tag, &usual_layout, TY_I64, 0}, parent);
}

void check_tbaa(Checker *checker, const Tuple *tuple, TupleShape shape) {
  if (tuple->count >= 3 && md_is_node(tuple_at(tuple, 0)))
    check_tbaa_tag(checker, tuple, shape_named(shape, "an access tag"));
  else
    check_scalar_form(checker, tuple, shape);
}
