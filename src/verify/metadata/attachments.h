// The checks of attached nodes, which attachments.c picks from by the kind of the attachment.
#ifndef IRK_VERIFY_METADATA_ATTACHMENTS_H
#define IRK_VERIFY_METADATA_ATTACHMENTS_H

#include "verify/metadata/metadata.h"

// Where an attachment stands. For a global, `inst` is null.
typedef struct Carrier {
  const Inst *inst;
  Site site;
  StrId kind;
} Carrier;

// Of a node on its own, so that once is enough.
typedef void ShapeCheck(Checker *checker, const Tuple *tuple, TupleShape shape);
// Of a node together with what carries it.
typedef void UseCheck(Checker *checker, const Carrier *carrier, const Tuple *tuple, TupleShape shape);

// attachment_ranges.c
UseCheck check_range;

// tbaa.c
ShapeCheck check_tbaa;

// attachment_profiles.c
UseCheck check_inst_profile;
ShapeCheck check_function_profile;
ShapeCheck check_memory_profile;
ShapeCheck check_call_stack;
UseCheck check_has_call_site;

// attachment_shapes.c
ShapeCheck check_access_groups;
ShapeCheck check_accuracy;
ShapeCheck check_alignment;
ShapeCheck check_allocation_token;
ShapeCheck check_annotation;
ShapeCheck check_byte_count;
UseCheck check_cache_hints;
ShapeCheck check_callee_types;
ShapeCheck check_captures;
ShapeCheck check_empty;
ShapeCheck check_float_classes;
ShapeCheck check_inline_history;
ShapeCheck check_one_i32;
ShapeCheck check_nonnull;
UseCheck check_other_global;
ShapeCheck check_relaxation;
ShapeCheck check_scope_list;
ShapeCheck check_section_properties;
UseCheck check_work_group_size;

static inline TupleShape shape_named(TupleShape shape, const char *name) {
  return (TupleShape){shape.rule, shape.releases, name};
}
static inline TupleShape shape_within(TupleShape shape, Releases releases) {
  return (TupleShape){shape.rule, shape.releases & releases, shape.name};
}

#endif
