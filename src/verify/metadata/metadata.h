// What the rules for metadata and debug info share.
//
// LLVM verifies only the nodes that it can reach, and finding those costs more than checking them all. So
// the pool is scanned in silence first. Only if that leaves suspects do the bodies note what they refer to,
// and the suspects that turn out to be reachable are then checked again, aloud.
#ifndef IRK_VERIFY_METADATA_METADATA_H
#define IRK_VERIFY_METADATA_METADATA_H

#include "verify/checker.h"

// What is known of a node: how it is reached, and more.
typedef enum Mark {
  MARK_DEBUG = 1 << 0,   // from something that goes when LLVM drops debug info
  MARK_KEPT = 1 << 1,    // from something that stays
  MARK_LOOP = 1 << 2,    // from `!llvm.loop`, whose tuples stay while its locations go
  MARK_SHALLOW = 1 << 3, // from a global's `!dbg`, which LLVM does not follow any further
  MARK_SUSPECT = 1 << 4,
  MARK_ASSIGNED = 1 << 5,  // attached as `!DIAssignID`
  MARK_DESCRIBED = 1 << 6, // the id of a dbg_assign
  MARK_SHARED = 1 << 7,    // one of those two in more than one function

  MARKS_STAYING = MARK_KEPT | MARK_LOOP,
  MARKS_REACHED = MARKS_STAYING | MARK_DEBUG | MARK_SHALLOW,
} Mark;

// Only the thread that checks a function's body writes to its entry.
typedef struct FunctionFacts {
  MdId subprogram; // for a definition, known once its body is checked
  bool has_debug_info;
} FunctionFacts;

// A call without a location. Whether it needs one depends on the body of the callee.
typedef struct BareCall {
  Site site;
  GlobalId callee;
} BareCall;

typedef struct MetadataFacts {
  bool debug_info_counts; // otherwise LLVM drops it unread
  bool has_fortran;
  bool units_in_doubt;  // !llvm.dbg.cu has a faulty entry, which may have been meant for a missing unit
  MdId trip_count_name; // "llvm.loop.estimated_trip_count", if the module has that string
  HashMap listed_units;
  struct DebugCallee *debug_callees; // by GlobalId
  FunctionFacts *functions;          // by GlobalId

  _Atomic Releases suspicion;  // the releases that refuse some node of the module, if they reach it
  uint32_t unreached_suspects; // while there are none, only the marks of what stays need be handed on
  _Atomic bool has_shared_ids;
  _Atomic uint8_t *marks;      // by index in the module's pool; those of reach are on the roots only
  _Atomic uint32_t *id_owners; // likewise: some function that uses the node as an assignment's id

  pthread_mutex_t mutex; // for the rest
  Arena *arena;
  ARRAY(BareCall) bare_calls;
} MetadataFacts;

enum { RECENT_CHAINS = 256 };

typedef struct RecentChain {
  uint64_t key; // see md_key
  MdId end;
} RecentChain;

typedef ARRAY(uint8_t) VisitedRoles; // by node: a bit for each of the commonest

typedef struct MetadataState {
  // See first_visit.
  VisitedRoles module_roles;
  VisitedRoles body_roles;
  HashMap visits;
  uint32_t era;             // visits to the module's nodes count while this stays the same
  uint32_t findings_before; // the current body
  HashMap chain_ends;       // see chain_end
  RecentChain recent_chains[RECENT_CHAINS];
  HashMap sound_lists;  // see check_list
  HashMap scalar_types; // this and the next two are what tbaa.c has worked out, by md_key
  HashMap sound_types;
  HashMap offset_types;
  MdIdArray stack;
  U64Array reach_stack;

  // Of the current body.
  ARRAY(uint8_t) body_marks;
  Releases body_suspicion;
  uint8_t presumed_marks;      // of every node
  uint8_t noted_marks;         // those that matter, which is none unless some node is suspect
  uint32_t attachments_passed; // see next_attachments
  MdId subprogram;             // if it has a sound one
  HashMap seen;                // keyed by Seen << 32 | id
} MetadataState;

typedef enum Seen { SEEN_ARGUMENT, SEEN_ASSIGNMENT, SEEN_STRANGER } Seen;

// Looking at nodes (access.c).

// The operands of a node. A finding about it is at `site`.
typedef struct Tuple {
  MdId id;
  const Node *node; // null if the metadata is no node
  uint32_t count;
  Site site;
} Tuple;

// `fallback` serves where the node has no place of its own, as in binary input.
Site site_of_md(const Checker *checker, MdId md, Site fallback);
Tuple tuple_of(const Checker *checker, MdId md, Site fallback);

// MD_NONE past the end.
static inline MdId tuple_at(const Tuple *tuple, uint32_t index) {
  return index < tuple->count ? node_operand(tuple->node, index) : MD_NONE;
}

static inline Tuple tuple_inside(const Checker *checker, const Tuple *tuple, uint32_t index) {
  return tuple_of(checker, tuple_at(tuple, index), tuple->site);
}

static inline const Node *node_of(const Checker *checker, MdId md) {
  return md_node(checker->module, checker->body, md);
}

// Null unless the metadata is a node of that kind.
static inline const Node *node_of_kind(const Checker *checker, MdId md, NodeKind kind) {
  const Node *const node = node_of(checker, md);
  return node && node->kind == kind ? node : NULL;
}

// The reader has reported such a node, so no rule objects to it.
static inline bool md_is_undefined(const Checker *checker, MdId md) {
  return node_of_kind(checker, md, NODE_UNDEFINED);
}

static inline bool md_is_text(const Checker *checker, MdId md, const char *text) {
  return md_is_string(md) && str_is(md_text(checker->module, md), text);
}

// Null unless the metadata is an integer constant.
const Constant *md_integer(const Checker *checker, MdId md);
// Read as unsigned. UINT64_MAX for what is larger, or is no integer.
uint64_t md_number(const Checker *checker, MdId md);
bool md_is_function_or_null(const Checker *checker, MdId md);
// Whether LLVM, which merges equal nodes unless they are distinct, takes the two for one.
bool md_same(const Checker *checker, MdId a, MdId b);

// Tells the nodes of one body from those of another.
static inline uint64_t md_key(const Checker *checker, MdId md) {
  return md_kind(md) == VALUE_MD_BODY_NODE ? (uint64_t)checker->body->function << 32 | md : md;
}

// What a node is being checked as. Those of attachments follow, by the StrId of their kind.
typedef enum Role { ROLE_FREE_OF_LOCATIONS, ROLE_SCOPE, ROLE_ATTACHMENT } Role;

// Whether this thread has yet to check the node in that role. Each thread reports a fault at the node and
// in the same words, so the repeats fall away.
bool first_visit(Checker *checker, Role role, MdId md);

// Reporting (access.c).

// Like %M, but says also what kind of node it is.
const char *describe_md(const Checker *checker, MdId md);
// Points at the node's definition, if it has one apart from the last finding's place.
void note_definition(const Checker *checker, MdId md);

// How a tuple should look, for the two functions below. They return whether it does.
typedef struct TupleShape {
  Rule rule;
  Releases releases;
  const char *name; // such as "an alias scope"
} TupleShape;

bool expect_count(const Checker *checker, TupleShape shape, const Tuple *tuple, uint32_t least,
                  uint32_t most);
bool expect_operand(const Checker *checker, TupleShape shape, const Tuple *tuple, uint32_t index, bool holds,
                    const char *expected);

// Reach (reach.c).

void mark_node(Checker *checker, MdId md, Mark mark);

static inline void note_root(Checker *checker, MdId md, Mark mark) {
  if (UNLIKELY(checker->metadata->noted_marks & mark))
    mark_node(checker, md, mark);
}

void scan_module_nodes(Checker *checker, Job *meanwhile);
// Once the roots outside the bodies have been noted.
void count_unreached_suspects(Checker *checker);
void scan_body_nodes(Checker *checker);
void report_body_suspects(Checker *checker);
void report_module_suspects(Checker *checker);

// The families.

void check_module_flags(Checker *checker);
void check_named_metadata(Checker *checker);
void check_global_attachments(Checker *checker, GlobalId id);
// For the instructions in order.
void check_inst_attachments(Checker *checker, const Inst *inst);
void check_tbaa_attachments(Checker *checker);
// For a node that is attached or passed to an intrinsic.
void check_free_of_locations(Checker *checker, MdId md);
// An access tag that LLVM does not upgrade from the scalar form.
void check_tbaa_tag(Checker *checker, const Tuple *tag, TupleShape shape);

// call_effects.c: as the number of a `memory` attribute.
uint64_t call_effects(const Checker *checker, const Inst *call);

#endif
