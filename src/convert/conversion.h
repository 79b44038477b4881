// What the steps of a conversion share. They run one after another, so a step may add globals, but not
// while it shares its bodies among threads.
#ifndef IRK_CONVERT_CONVERSION_H
#define IRK_CONVERT_CONVERSION_H

#include "analysis/used_globals.h"
#include "convert/convert.h"
#include "convert/platform.h"
#include "edit/declare.h"
#include "edit/remap.h"
#include "edit/rewrite.h"
#include "ir/attribute.h"

typedef struct Conversion {
  Module *module;
  Release source;
  Release target;
  Release author; // whose optimiser and back end the module was made for: as a rule, the source
  Platform platform;
  const ConvertOptions *options;
  Findings *findings;
  Arena *arena;      // lasts for the conversion
  Site site;         // what is being converted, for convert_refuse and convert_drop
  Rewriter rewriter; // see convert_edit
  HashMap dropped;
  DenseMap summary_values; // GlobalId to SummaryValueId, once summary.c has needed one
  // TypeId to the pointer to it in address space 0, once typed_pointer_to has made that.
  DenseMap typed_pointers;
  // See convert_each_body.
  void *thread_state;
  bool is_shared;
  bool failed;
} Conversion;

static inline bool target_in(const Conversion *conversion, Releases releases) {
  return releases_have(releases, conversion->target);
}

static inline bool conversion_goes_up(const Conversion *conversion) {
  return conversion->target > conversion->source;
}
static inline bool conversion_goes_down(const Conversion *conversion) {
  return conversion->target < conversion->source;
}

// Whether the conversion goes from inside the set to outside it, or the other way.
static inline bool conversion_leaves(const Conversion *conversion, Releases releases) {
  return releases_have(releases, conversion->source) && !target_in(conversion, releases);
}
static inline bool conversion_enters(const Conversion *conversion, Releases releases) {
  return conversion_leaves(conversion, EXCEPT(releases));
}

// The same for what LLVM does with a module, rather than for what it can read.
static inline bool back_end_leaves(const Conversion *conversion, Releases releases) {
  return releases_have(releases, conversion->author) && !target_in(conversion, releases);
}
static inline bool back_end_enters(const Conversion *conversion, Releases releases) {
  return back_end_leaves(conversion, EXCEPT(releases));
}

// Whether something that only these releases obey would be lost. Text need not say what it was made for, but
// if it has what only later releases obey, it was made for one of those.
static inline bool back_end_lacks(const Conversion *conversion, Releases obeyed) {
  const bool may_be_later = module_was_parsed(conversion->module) && conversion->options->is_asked_for;
  return !target_in(conversion, obeyed) &&
         (obeyed & (may_be_later ? SINCE(conversion->author) : ONLY(conversion->author)));
}

// Whether the module was lifted from a release that is older than all of those.
static inline bool predates(const Conversion *conversion, Releases releases) {
  return conversion->options->vintage && conversion->options->vintage < releases_oldest(releases);
}

// Whether the module may count on a liberty that the target's optimiser does not grant.
static inline bool optimiser_lacks(const Conversion *conversion, Releases granting) {
  return back_end_leaves(conversion, granting) && !predates(conversion, granting);
}

static inline bool is_for(const Conversion *conversion, Platform wanted) {
  return platform_is(conversion->platform, wanted);
}

// Fails the conversion. The format gives a noun phrase for something that only the `accepted` releases have.
COLD void convert_refuse(Conversion *conversion, Releases accepted, const char *format, ...);
// Remarks, once for each pair of static strings, on what was left out: ("flag", "nuw"). `name` may be null.
void convert_drop(Conversion *conversion, const char *kind, const char *name);

// Whether this is the earliest place so far at which the thing with that key has been met.
bool convert_is_earliest(Conversion *conversion, uint64_t key);

// Visits the instructions that a body had at the start, with the site set: at least those with one of the
// opcodes. `inst` is the original, which may be changed in place by a visitor that never calls convert_edit.
typedef void InstVisitor(Conversion *conversion, Body *body, Inst *inst, void *context);

// These are inline so that the visitor is too: most instructions are none of its business.
static ALWAYS_INLINE void convert_insts_of(Conversion *conversion, Body *body, OpcodeMask opcodes,
                                           InstVisitor *visit, void *context) {
  if (!(body->census.opcodes & opcodes))
    return;
  conversion->findings->body = body;
  conversion->site.global = body->function;
  for (uint32_t i = 0; i < body->insts.count; i++) {
    Inst *const inst = &body->insts.items[i];
    if (!(OPCODE_BIT(inst->opcode) & opcodes))
      continue;
    conversion->site.pos = inst->pos;
    conversion->site.local = value_make(VALUE_INST, i);
    visit(conversion, body, inst, context);
  }
  if (conversion->rewriter.original)
    rewrite_finish(&conversion->rewriter);
  conversion->findings->body = NULL;
}

static ALWAYS_INLINE void convert_each_inst(Conversion *conversion, OpcodeMask opcodes, InstVisitor *visit,
                                            void *context) {
  const Module *const module = conversion->module;
  for (uint32_t i = 0; i < module->order.count; i++) {
    Body *const body = global_at(module, module->order.items[i])->body;
    if (body)
      convert_insts_of(conversion, body, opcodes, visit, context);
  }
}

// Runs the visitor on every body, on several threads. Each has a conversion of its own, which `is_shared` and
// whose `thread_state` is null at first. There the visitor may intern, and must change nothing else outside
// its body. If it needs to, it returns false. It then gets that body again afterwards, in order and alone.
typedef bool BodyVisitor(Conversion *conversion, Body *body, void *context);
void convert_each_body(Conversion *conversion, BodyVisitor *visit, void *context);

// For a visitor: the rewriter, begun on the body if it has not been, with its cursor before the instruction.
// The edits are installed once the whole body has been visited.
Rewriter *convert_edit(Conversion *conversion, const Body *body, const Inst *inst);

// md_node, for a node that is to be changed in place or gone through. It pays for the node's size.
static inline Node *convert_node_at(const Conversion *conversion, const Body *body, MdId md) {
  const Node *const node = md_node(conversion->module, body, md);
  if (!node)
    return NULL;
  findings_spend(conversion->findings, node->size);
  return pool_node(md_kind(md) == VALUE_MD_NODE ? &conversion->module->nodes : &body->nodes, md_index(md));
}

// The functions of the mapping get the conversion as their context.
static inline void convert_remap(Conversion *conversion, Mapping mapping) {
  mapping.context = conversion;
  remap_module(conversion->module, &mapping, conversion->arena, &conversion->site);
}

static inline const bool *convert_used_globals(Conversion *conversion) {
  return find_used_globals(conversion->module, conversion->arena);
}

// Keeps those attachments of globals for which the test holds. `body` is the global's, or null.
typedef bool AttachmentTest(Conversion *conversion, const Body *body, const Attachment *attachment);
void convert_filter_attachments(Conversion *conversion, AttachmentTest *keeps);

enum { LANE_LIMIT = 1024 }; // for what is done lane by lane

// The scalar itself, or a vector of that type with it in each lane.
static inline ValueId in_each_lane(const Module *module, TypeId type, ValueId scalar) {
  return type_is_vector(module, type) ? constant_splat(module, type, scalar) : scalar;
}
static inline ValueId integer_in_each_lane(const Module *module, TypeId type, int64_t number) {
  return in_each_lane(module, type, constant_int(module, type_scalar(module, type), number));
}
// The integer with the bits from `low` up to but without `high` set, in each lane of the type.
ValueId bit_run(const Conversion *conversion, TypeId type, uint32_t low, uint32_t high);

// Gives a global the name, with a dot and a number after it if that is taken.
void convert_name_freely(const Conversion *conversion, GlobalId id, Str name);
// The declaration of an intrinsic with that type, under its full name. GLOBAL_NONE if the name is taken.
GlobalId convert_declare_intrinsic(Conversion *conversion, Str name, TypeId type);

#endif
